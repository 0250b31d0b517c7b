package equations

import "math/big"

// Time is measured as work, the number of terms that are read, since that is the same on every machine. These are the
// costs of an inversion and of a square root.
const (
	InverseWork = 20
	SqrtWork    = 1000
)

// A Field does arithmetic modulo an odd prime. It takes any integers, and returns signed readings, which lie from
// -(p-1)/2 to (p-1)/2. So the common coefficient -1 is a small number.
type Field struct {
	Prime *big.Int
	// Zero, One and MinusOne spare allocating those.
	Zero, One, MinusOne *big.Int
	half                *big.Int
}

// NewField returns the field of an odd prime.
func NewField(prime *big.Int) *Field {
	return &Field{
		Prime:    prime,
		Zero:     big.NewInt(0),
		One:      big.NewInt(1),
		MinusOne: big.NewInt(-1),
		half:     new(big.Int).Rsh(prime, 1),
	}
}

// Reduce changes x, which must not be stored anywhere yet, to its signed reading, and returns it.
func (f *Field) Reduce(x *big.Int) *big.Int {
	if x.CmpAbs(f.half) <= 0 {
		return x
	}
	if x.CmpAbs(f.Prime) >= 0 {
		x.Rem(x, f.Prime)
	}
	switch {
	case x.CmpAbs(f.half) <= 0:
		return x
	case x.Sign() > 0:
		return x.Sub(x, f.Prime)
	}
	return x.Add(x, f.Prime)
}

// Signed returns the signed reading of x.
func (f *Field) Signed(x *big.Int) *big.Int {
	if x.CmpAbs(f.half) <= 0 {
		return x
	}
	return f.Reduce(new(big.Int).Set(x))
}

// Unsigned returns the reading of x from 0 to p-1.
func (f *Field) Unsigned(x *big.Int) *big.Int { return new(big.Int).Mod(x, f.Prime) }

// Add returns a+b.
func (f *Field) Add(a, b *big.Int) *big.Int { return f.Reduce(new(big.Int).Add(a, b)) }

// Sub returns a-b.
func (f *Field) Sub(a, b *big.Int) *big.Int { return f.Reduce(new(big.Int).Sub(a, b)) }

// Neg returns -a.
func (f *Field) Neg(a *big.Int) *big.Int { return f.Reduce(new(big.Int).Neg(a)) }

// Mul returns a*b.
func (f *Field) Mul(a, b *big.Int) *big.Int { return f.Reduce(new(big.Int).Mul(a, b)) }

// Inv returns 1/a. a must not be zero.
func (f *Field) Inv(a *big.Int) *big.Int {
	if a.CmpAbs(f.One) == 0 {
		return a
	}
	return f.Reduce(new(big.Int).ModInverse(f.Unsigned(a), f.Prime))
}

// Div returns a/b. b must not be zero.
func (f *Field) Div(a, b *big.Int) *big.Int {
	if a.Sign() == 0 {
		return f.Zero
	}
	return f.Mul(a, f.Inv(b))
}

// IsSquare reports whether some element has the square a.
func (f *Field) IsSquare(a *big.Int) bool { return big.Jacobi(f.Unsigned(a), f.Prime) >= 0 }

// Discriminant returns that of a*x*x + b*x + c, which has roots if it is a square.
func (f *Field) Discriminant(a, b, c *big.Int) *big.Int {
	return f.Sub(f.Mul(b, b), f.Mul(f.Add(a, a), f.Add(c, c)))
}

// QuadraticRoots returns the two roots of a*x*x + b*x + c, which may be equal, or none. a must not be zero.
func (f *Field) QuadraticRoots(a, b, c *big.Int) []*big.Int {
	root := new(big.Int).ModSqrt(f.Unsigned(f.Discriminant(a, b, c)), f.Prime)
	if root == nil {
		return nil
	}
	scale := f.Neg(f.Inv(f.Add(a, a)))
	return []*big.Int{f.Mul(f.Add(b, root), scale), f.Mul(f.Sub(b, root), scale)}
}
