package inputs

import (
	"maps"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
)

// ByName is [Parse] for a flat slice of integers under each name or path. Its errors have no position.
func ByName(values map[string][]*big.Int, form Form, pool *field.Pool) (compiled.Given, error) {
	s := newSheet(form, pool)
	if err := s.fillByName(values); err != nil {
		return compiled.Given{}, err
	}
	return s.finish()
}

func (s *sheet) fillByName(values map[string][]*big.Int) error {
	var names, paths []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if s.isSignalPath(key) {
			paths = append(paths, key)
		} else {
			names = append(names, key)
		}
	}
	for _, key := range slices.Concat(names, paths) { // paths come last; see resolve
		t, err := s.resolve(key)
		if err != nil && s.IsOfGenerator && len(values[key]) == 0 {
			continue
		}
		if err != nil {
			return err
		}
		if err := s.fill(t, values[key]); err != nil {
			return err
		}
	}
	return nil
}

// ByPosition is [ByName] for slices in the order of the ports.
func ByPosition(values [][]*big.Int, form Form, pool *field.Pool) (compiled.Given, error) {
	s := newSheet(form, pool)
	for i := range s.ports {
		if i == len(values) {
			return compiled.Given{}, s.port(i).fault(missing)
		}
		if err := s.fill(s.port(i), values[i]); err != nil {
			return compiled.Given{}, err
		}
	}
	if len(values) > len(s.ports) {
		return compiled.Given{}, s.ports.tooMany()
	}
	return s.finish()
}

// fill gives a target its integers, in flat order.
func (s *sheet) fill(t target, integers []*big.Int) error {
	p := t.whole
	if p.record != nil && p.record.orderUnknown {
		return t.fault(noFlatBus)
	}
	if len(integers) != p.count() {
		return t.fault(wrongLength(len(integers), p.count()))
	}
	i := 0
	for offset := range p.offsets {
		v, problem := s.integers.convert(integers[i])
		if problem == "" && !s.set(p.area, offset, v) {
			problem = givenTwice
		}
		if problem != "" {
			return t.atFlat(p, i).fault(problem)
		}
		i++
	}
	return nil
}
