package inputs

// A frontend may name the members of a bus one by one, as "p[0].x", "p[0].y" and "p[1].x". This file gathers such
// fields of a record, so that p and p[0] have paths too.

import (
	"cmp"
	"slices"
	"strings"
)

// nestings holds the records that have been done, since many components share one.
type nestings map[*record]*record

// of returns p with the fields of each record in it gathered.
func (done nestings) of(p part) part {
	flat := p.record
	if flat == nil {
		return p
	}
	if done[flat] == nil {
		fields := make([]namedField, len(flat.fields))
		for i, field := range flat.fields {
			fields[i] = namedField{steps: flat.steps[i], part: done.of(field)}
		}
		done[flat] = nest(fields, 0)
	}
	p.record = done[flat]
	return p
}

// A namedField is a field under what is left of its name, such as "[0].x".
type namedField struct {
	steps string
	part
}

// nest makes a record of fields, in which those that start with the same step are one field. Their offsets stay as they
// are, so each record that is made for them has the offset 0.
func nest(fields []namedField, depth int) *record {
	var order []string
	groups := map[string][]namedField{}
	for _, field := range fields {
		step := firstStepOf(field.steps)
		if groups[step] == nil {
			order = append(order, step)
		}
		groups[step] = append(groups[step], namedField{steps: field.steps[len(step):], part: field.part})
	}
	if len(order) > 0 && strings.HasPrefix(order[0], "[") {
		// The components of one array lie apart if they are different instances. A shorter index is a smaller one.
		slices.SortFunc(order, func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) })
	}
	r := newRecord()
	for _, step := range order {
		group := groups[step]
		hasWholeName := slices.ContainsFunc(group, func(field namedField) bool { return field.steps == "" })
		if !hasWholeName && depth < maxBusDepth {
			r.add(step, part{area: memberArea, record: nest(group, depth+1)})
			continue
		}
		for _, field := range group { // mostly just one; but beside a member p, a member p.x is in no bus
			r.add(step+field.steps, field.part)
		}
	}
	return r
}

// firstStepOf returns ".p" for ".p[0].x", and "[0]" for "[0].x".
func firstStepOf(steps string) string {
	if steps == "" {
		return ""
	}
	if length := strings.IndexAny(steps[1:], ".["); length >= 0 {
		return steps[:1+length]
	}
	return steps
}
