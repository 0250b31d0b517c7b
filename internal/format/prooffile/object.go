package prooffile

import "fmt"

// An object is a value whose members have been found.
type object struct {
	value
	members map[string]value
}

// object finds the members of v. It refuses a repeated name, since programs disagree on which one counts.
func (v value) object() (object, error) {
	scanner, err := v.enter('{', "object")
	if err != nil {
		return object{}, err
	}
	o := object{value: v, members: map[string]value{}}
	for scanner.More() {
		if len(o.members) == maxMembers {
			return object{}, v.errorf("has more than %d members", maxMembers)
		}
		name, err := v.next(scanner, "a name").text()
		if err != nil {
			return object{}, err
		}
		member := v.next(scanner, fmt.Sprintf("%.40q", name))
		if o.has(name) {
			return object{}, member.errorf("is given twice")
		}
		o.members[name] = member
	}
	return o, nil
}

func (o object) has(name string) bool {
	_, ok := o.members[name]
	return ok
}

// get returns a member that must be there.
func (o object) get(name string) (value, error) {
	if !o.has(name) {
		return value{}, o.errorf("must have %q", name)
	}
	return o.members[name], nil
}

// text reads a member that is a string.
func (o object) text(name string) (string, error) {
	member, err := o.get(name)
	if err != nil {
		return "", err
	}
	return member.text()
}

// count reads a member that is an integer from least to most.
func (o object) count(name string, least, most int) (int, error) {
	v, err := o.get(name)
	if err != nil {
		return 0, err
	}
	x, err := v.natural()
	if err != nil {
		return 0, err
	}
	if !x.IsInt64() || x.Int64() < int64(least) || x.Int64() > int64(most) {
		return 0, v.errorf("must be between %d and %d", least, most)
	}
	return int(x.Int64()), nil
}

// flag reads a Boolean that is false if absent.
func (o object) flag(name string) (bool, error) {
	if !o.has(name) {
		return false, nil
	}
	v := o.members[name]
	text := string(v.raw())
	if text != "true" && text != "false" {
		return false, v.errorf("must be true or false")
	}
	return text == "true", nil
}
