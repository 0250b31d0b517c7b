package inputs

import (
	"bytes"
	"math/big"
	"strconv"

	"github.com/llzkc/llzkc/internal/field"
)

// wordDigits is how many digits, decimal or hexadecimal, always fit an int64.
const wordDigits = 15

const outOfRange = "is out of range: its magnitude must be below the field's prime"

type integerParser struct {
	pool      *field.Pool
	prime     *big.Int
	magnitude big.Int // reused from call to call
}

func newIntegerParser(pool *field.Pool) *integerParser {
	return &integerParser{pool: pool, prime: pool.Prime()}
}

// parse reads a decimal or 0x integer, perhaps negative, whose magnitude is below the prime.
// Otherwise it says what is wrong with the text.
func (p *integerParser) parse(text []byte) (v field.Value, problem string) {
	digits, negative := bytes.CutPrefix(text, []byte("-"))
	base := 10
	if len(digits) > 2 && digits[0] == '0' && digits[1]|0x20 == 'x' {
		base, digits = 16, digits[2:]
	}
	if !allDigits(digits, base) {
		return field.Zero, whyNoInteger(digits)
	}
	for len(digits) > 1 && digits[0] == '0' {
		digits = digits[1:]
	}
	switch {
	case len(digits) <= wordDigits:
		word, _ := strconv.ParseInt(string(digits), base, 64)
		p.magnitude.SetInt64(word)
	case len(digits) > p.pool.Bits():
		// Converting takes more than linear time, and this much is too large in any base.
		return field.Zero, outOfRange
	default:
		p.magnitude.SetString(string(digits), base)
	}
	return p.signed(negative)
}

// convert is parse for a Go integer.
func (p *integerParser) convert(x *big.Int) (v field.Value, problem string) {
	if x == nil {
		return field.Zero, "is nil, not an integer"
	}
	p.magnitude.Abs(x)
	return p.signed(x.Sign() < 0)
}

// signed checks the magnitude and gives it its sign.
func (p *integerParser) signed(negative bool) (v field.Value, problem string) {
	if p.magnitude.Cmp(p.prime) >= 0 {
		return field.Zero, outOfRange
	}
	if p.magnitude.IsInt64() {
		v = p.pool.Int(p.magnitude.Int64())
	} else {
		v = p.pool.FromBig(&p.magnitude)
	}
	if negative {
		v = p.pool.Neg(v)
	}
	return v, ""
}

func allDigits(text []byte, base int) bool {
	for _, c := range text {
		decimal, letter := '0' <= c && c <= '9', 'a' <= c|0x20 && c|0x20 <= 'f'
		if !decimal && (base == 10 || !letter) {
			return false
		}
	}
	return len(text) > 0
}

func whyNoInteger(text []byte) string {
	switch {
	case len(text) == 0:
		return "has no digits"
	case startsNumber(text[0]) && len(bytes.Trim(text, "0123456789.eE+-")) == 0 && bytes.ContainsAny(text, ".eE"):
		// Even 1e21 is refused: the program that wrote it has probably rounded it.
		return "has a fraction or an exponent; write an integer with all its digits"
	}
	return "is not a decimal or 0x integer"
}
