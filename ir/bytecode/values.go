package bytecode

import "github.com/llzkc/llzkc/ir"

// value is a value with the extent of its type, in bytes.
type value struct {
	*ir.Value
	typeBytes int64
}

// valueScope maps numbers to values. A region takes numbers for all its own values when it opens,
// and gives them back when it closes.
type valueScope struct {
	slots        []value
	base         int // the slot of number 0
	firstVisible int // the slots before it lie outside an isolated op
	next         int // the slot of the innermost region's next value
}

func (s *valueScope) open(count int) (start int) {
	s.next = len(s.slots)
	s.slots = append(s.slots, make([]value, count)...)
	return s.next
}

func (s *valueScope) close(c *cursor, start int) {
	if s.next != len(s.slots) {
		c.damaged("a region defines fewer values than it announces")
	}
	s.slots = s.slots[:start]
}

// define gives values the next numbers of the innermost region. It never returns nil, since asm.Complete
// would then infer the op's results, and a file that lacks them would pass.
func (s *valueScope) define(c *cursor, values []value) []*ir.Value {
	if len(values) > len(s.slots)-s.next {
		c.damaged("a region defines more values than it announces")
	}
	s.next += copy(s.slots[s.next:], values)
	defined := make([]*ir.Value, len(values))
	for i, v := range values {
		defined[i] = v.Value
	}
	return defined
}

func (r *reader) newValue(c *cursor, typeIndex uint64) value {
	d := r.typeAt(c, typeIndex)
	return value{&ir.Value{Type: d.typ}, d.bytes}
}

func (r *reader) result(c *cursor) value { return r.newValue(c, c.varint()) }

func (r *reader) argument(c *cursor) value {
	typeIndex, located := c.flagged()
	arg := r.newValue(c, typeIndex)
	if located {
		arg.Loc = r.knownLocation(c)
	}
	return arg
}

func (r *reader) operands(c *cursor, op *ir.Op) []*ir.Value {
	var typeBytes int64
	s := &r.values
	return list(c, func(c *cursor) *ir.Value {
		number := c.varint()
		v := pick(c, s.slots[s.base:], number, "value")
		if v.Value == nil || s.base+int(number) < s.firstVisible {
			panic(ir.Errorf(op.Pos, "%s uses a value that is not defined here", op.Name()))
		}
		typeBytes += v.typeBytes
		r.checkBytes(c, typeBytes)
		return v.Value
	})
}

// skipUseListOrders passes over the order in which MLIR lists the uses of each of so many values.
// It has no bearing on the program.
func skipUseListOrders(c *cursor, numValues int) {
	orders := 1 // with one value, neither the number of orders nor the index of the value is stored
	if numValues > 1 {
		orders = c.count()
	}
	for range orders {
		if numValues == 0 || numValues > 1 && c.varint() >= uint64(numValues) {
			c.damaged("an order of uses belongs to no value")
		}
		length, _ := c.flagged()
		for range c.fitting(length) {
			c.varint()
		}
	}
}
