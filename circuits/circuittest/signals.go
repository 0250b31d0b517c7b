package circuittest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/ir"
)

// Signals holds values by the names and paths that [circuits.InputJSON] takes. A value is an integer of any of Go's
// types, a bool, a string such as "0xff", or a [json.Marshaler] such as a big.Int or one of gnark's field elements.
// For an array it is a slice or an array of those, bytes included, and for a bus it is a map with string keys.
type Signals map[string]any

// Values are the two ways to give signals. A [circuits.Input] serves for a file, or for inputs that have no names.
type Values interface{ Signals | circuits.Input }

// signalsName is what errors call the JSON that is made of Signals.
const signalsName = "Signals"

// inputsOf converts a list of Values.
func inputsOf(values []any) ([]circuits.Input, error) {
	given := make([]circuits.Input, len(values))
	for i, v := range values {
		if input, isInput := v.(circuits.Input); isInput {
			given[i] = input
			continue
		}
		plain, err := plainValue(reflect.ValueOf(v), signalsName, 0)
		if err != nil {
			return nil, err
		}
		text, err := json.Marshal(plain)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", signalsName, err)
		}
		given[i] = circuits.InputJSON(signalsName, text)
	}
	return given, nil
}

// withoutPlaceInSignals drops the line and column of a fault in Signals, whose JSON nobody has seen.
func withoutPlaceInSignals(err error) error {
	if fault, isLocated := errors.AsType[*ir.Error](err); isLocated && fault.Pos.File == signalsName {
		return errors.New(fault.Msg)
	}
	return err
}

// maxDepth stops a value that contains itself.
const maxDepth = 200

// plainValue returns what encoding/json writes as the integers that v stands for. Left to itself, it would write bytes
// in base 64, and a field element that is not behind a pointer as its limbs. Errors call v name.
func plainValue(v reflect.Value, name string, depth int) (any, error) {
	switch kind := v.Kind(); {
	case depth > maxDepth:
		return nil, errors.New("a value in Signals contains itself")
	case kind == reflect.Invalid:
		return nil, fmt.Errorf("%s is nil", name)
	case kind == reflect.Interface || kind == reflect.Pointer:
		return plainValue(v.Elem(), name, depth+1)
	case reflect.PointerTo(v.Type()).Implements(reflect.TypeFor[json.Marshaler]()):
		pointer := reflect.New(v.Type())
		pointer.Elem().Set(v)
		return pointer.Interface(), nil
	case v.CanInt() || v.CanUint() || kind == reflect.Bool || kind == reflect.String:
		return v.Interface(), nil
	case kind == reflect.Slice || kind == reflect.Array:
		return plainArray(v, name, depth)
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return plainObject(v, name, depth)
	}
	return nil, fmt.Errorf("%s is a %s; give an integer, a *big.Int or a string, or a slice or a map of those",
		name, v.Type())
}

func plainArray(v reflect.Value, name string, depth int) (_ []any, err error) {
	elements := make([]any, v.Len())
	for i := range elements {
		if elements[i], err = plainValue(v.Index(i), fmt.Sprintf("%s[%d]", name, i), depth+1); err != nil {
			return nil, err
		}
	}
	return elements, nil
}

func plainObject(v reflect.Value, name string, depth int) (_ map[string]any, err error) {
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
	fields := map[string]any{}
	for _, key := range keys { // in order, so that of several faults it is always the same one that is reported
		field := key.String()
		if fields[field], err = plainValue(v.MapIndex(key), fmt.Sprintf("%s[%q]", name, field), depth+1); err != nil {
			return nil, err
		}
	}
	return fields, nil
}
