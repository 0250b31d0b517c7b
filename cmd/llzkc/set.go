package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/ir"
)

// A setFlag is the value of --set. It has each PATH=VALUE as an entry of a JSON object.
type setFlag []string

// setName is what errors call that object.
const setName = "--set"

func (f *setFlag) String() string { return strings.Join(*f, ",") }
func (*setFlag) Type() string     { return "PATH=VALUE" }

func (f *setFlag) Set(setting string) error {
	path, value, _ := strings.Cut(setting, "=")
	path, value = strings.TrimSpace(path), strings.TrimSpace(value)
	switch {
	case path == "" || value == "":
		return errors.New("write PATH=VALUE, such as main.out=1")
	case json.Valid([]byte(value)):
	case value[0] == '[' || value[0] == '{':
		return errors.New(`an array or a bus must be valid JSON, such as [1,"0xff"] or {"x":1}; ` +
			"put single quotes around it for the shell")
	default:
		value = jsonString(value) // such as 0xff
	}
	*f = append(*f, jsonString(path)+":"+value)
	return nil
}

func jsonString(text string) string {
	quoted, _ := json.Marshal(text) // cannot fail for a string
	return string(quoted)
}

// witness returns that of an input, with the signals that the flag overrides.
func (f *setFlag) witness(
	ctx context.Context, circuit *circuits.Circuit, input circuits.Input, opts circuits.WitnessOptions,
) (*circuits.Witness, error) {
	if len(*f) == 0 {
		return circuit.Witness(ctx, input, opts)
	}
	changes := circuits.InputJSON(setName, []byte("{"+f.String()+"}"))
	witness, err := circuit.Tamper(ctx, input, changes, opts)
	if located, isLocated := errors.AsType[*ir.Error](err); isLocated && located.Pos.File == setName {
		return nil, fmt.Errorf("%s: %s", setName, located.Msg) // the user has not seen the text that it points into
	}
	return witness, err
}
