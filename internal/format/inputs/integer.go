package inputs

import (
	"bytes"
	"math/big"
	"slices"
	"strconv"

	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/field"
)

// These complete a sentence about a value that is refused.
const (
	outOfRange = "is out of range: its magnitude must be below the field's prime; " +
		string(option.Reduce) + " takes it modulo the prime, as circom does"
	noDigits    = "has no digits"
	noInteger   = "is not a decimal, 0x, 0o or 0b integer"
	hasFraction = "has a fraction"
	// The program that wrote such a number kept it as a float, and has probably rounded it.
	mayBeRounded = "is 2^53 or more and has a point or an exponent, so it may have been rounded; write all its digits"
	// "1.000" may be a thousand, and "1e3" may be hexadecimal.
	quotedFloat = "has a point or an exponent inside quotes, which is ambiguous; write an integer with all its digits"
)

const (
	// wordDigits is how many digits always fit an int64, in any base up to 16.
	wordDigits = 15
	// chunkDigits is how many digits are converted at once, since that takes more than linear time.
	chunkDigits = 1024
	// floatLimit is where a float64 stops holding every integer, and floatDigits is its length.
	floatLimit  = 1 << 53
	floatDigits = 16
	// exponentBits keeps an exponent so small that adding the length of a file to it cannot overflow.
	exponentBits = 48
)

// An integerParser turns the integers that users write into field elements.
type integerParser struct {
	pool      *field.Pool
	prime     *big.Int
	reduce    bool
	magnitude big.Int // reused from call to call
}

func newIntegerParser(pool *field.Pool, reduce bool) *integerParser {
	return &integerParser{pool: pool, prime: pool.Prime(), reduce: reduce}
}

// parseString reads the text of a JSON string: an integer in one of four bases, perhaps with a sign and
// with spaces around it. Otherwise it says what is wrong with the text.
func (p *integerParser) parseString(text []byte) (v field.Value, problem string) {
	digits, negative := cutSign(bytes.TrimSpace(text))
	digits, base := cutBase(digits)
	switch {
	case len(digits) == 0:
		return field.Zero, noDigits
	case allDigits(digits, base):
		return p.parseDigits(digits, base, negative)
	case base == 10 && looksLikeFloat(digits):
		return field.Zero, quotedFloat
	}
	return field.Zero, noInteger
}

// parseNumber is parseString for a valid JSON number.
func (p *integerParser) parseNumber(text []byte) (v field.Value, problem string) {
	digits, negative := cutSign(text)
	if allDigits(digits, 10) {
		return p.parseDigits(digits, 10, negative)
	}
	exact, problem := exactInteger(digits)
	if problem != "" {
		return field.Zero, problem
	}
	p.magnitude.SetInt64(exact)
	return p.signed(negative)
}

// exactInteger reads a JSON number without a sign, such as 5.0 or 1e3. It works on the digits, since a
// float64 would take 1.00000000000000001 for 1.
func exactInteger(text []byte) (n int64, problem string) {
	mantissa, exponentText, _ := bytes.Cut(bytes.ToLower(text), []byte("e"))
	whole, fraction, _ := bytes.Cut(mantissa, []byte("."))
	digits := bytes.TrimLeft(slices.Concat(whole, fraction), "0")
	significant := bytes.TrimRight(digits, "0")
	// ParseInt gives 0 for a missing exponent and its bound for a huge one, and both serve.
	exponent, _ := strconv.ParseInt(string(exponentText), 10, exponentBits)
	// The number is its significant digits and then this many zeros. 1.50e3 is 15 and two zeros.
	zeros := exponent + int64(len(digits)-len(significant)-len(fraction))
	switch {
	case len(significant) == 0:
		return 0, ""
	case zeros < 0:
		return 0, hasFraction
	case zeros+int64(len(significant)) > floatDigits:
		return 0, mayBeRounded
	}
	n, _ = strconv.ParseInt(string(significant), 10, 64)
	for range zeros {
		n *= 10
	}
	if n >= floatLimit {
		return 0, mayBeRounded
	}
	return n, ""
}

// parseDigits converts digits that are known to be valid in their base.
func (p *integerParser) parseDigits(digits []byte, base int, negative bool) (v field.Value, problem string) {
	for len(digits) > 1 && digits[0] == '0' {
		digits = digits[1:]
	}
	switch {
	case len(digits) <= wordDigits:
		word, _ := strconv.ParseInt(string(digits), base, 64)
		p.magnitude.SetInt64(word)
	case len(digits) <= chunkDigits:
		p.magnitude.SetString(string(digits), base)
	case p.reduce:
		p.setReduced(digits, base)
	default:
		return field.Zero, outOfRange // no prime is that long, even in binary
	}
	return p.signed(negative)
}

// setReduced sets the magnitude to a very long number modulo the prime, in linear time.
func (p *integerParser) setReduced(digits []byte, base int) {
	var shift, next big.Int
	p.magnitude.SetInt64(0)
	for chunk := range slices.Chunk(digits, chunkDigits) {
		shift.Exp(big.NewInt(int64(base)), big.NewInt(int64(len(chunk))), p.prime)
		next.SetString(string(chunk), base)
		p.magnitude.Mul(&p.magnitude, &shift)
		p.magnitude.Add(&p.magnitude, &next)
		p.magnitude.Mod(&p.magnitude, p.prime)
	}
}

// convert is parseString for a Go integer.
func (p *integerParser) convert(x *big.Int) (v field.Value, problem string) {
	if x == nil {
		return field.Zero, "is nil, not an integer"
	}
	p.magnitude.Abs(x)
	return p.signed(x.Sign() < 0)
}

// signed checks the magnitude and gives it its sign.
func (p *integerParser) signed(negative bool) (v field.Value, problem string) {
	if !p.reduce && p.magnitude.Cmp(p.prime) >= 0 {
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

func cutSign(text []byte) (rest []byte, negative bool) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

// cutBase removes a prefix such as 0x. A leading zero alone does not mean octal.
func cutBase(text []byte) (digits []byte, base int) {
	if len(text) > 2 && text[0] == '0' {
		switch text[1] {
		case 'x', 'X':
			return text[2:], 16
		case 'o', 'O':
			return text[2:], 8
		case 'b', 'B':
			return text[2:], 2
		}
	}
	return text, 10
}

// allDigits reports whether each byte is a digit of base 2, 8, 10 or 16.
func allDigits(text []byte, base int) bool {
	for _, c := range text {
		isDigit := '0' <= c && int(c-'0') < min(base, 10)
		isLetter := ('a' <= c && c <= 'f') || ('A' <= c && c <= 'F')
		if !isDigit && (base != 16 || !isLetter) {
			return false
		}
	}
	return true
}

// looksLikeFloat reports whether text is a number with a point or an exponent, such as 1.5 or 1e3.
func looksLikeFloat(text []byte) bool {
	hasOnlyBytesOfNumbers := len(bytes.Trim(text, "0123456789.eE+-")) == 0
	return startsNumber(text[0]) && hasOnlyBytesOfNumbers && bytes.ContainsAny(text, ".eE")
}

// startsNumber reports whether a JSON number can start with c.
func startsNumber(c byte) bool { return c == '-' || '0' <= c && c <= '9' }
