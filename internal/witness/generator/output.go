package generator

// This file takes what a generator says: the lines of its logs, and the places of an error.

import (
	"fmt"
	"io"
	"strings"

	"github.com/llzkc/llzkc/internal/support/usertext"
)

const (
	// maxMessage is the size of circom's buffer for one message.
	maxMessage = 256
	// maxLine is the length at which a line of a log is written although it has not ended.
	maxLine = 1 << 16
	// maxPlaces is how many places an error lists. There is one for each component and call around the fault.
	maxPlaces = 32

	// stepsPerItem is what a message or a value costs beside its bytes, and stepsPerLetter what a byte of a message
	// does. Each of those takes a call.
	stepsPerItem   = 64
	stepsPerLetter = 8
)

// An output is what an instance has said so far.
type output struct {
	log       io.Writer // may be nil
	logsLines bool      // see program
	cell      uint32    // the address of the shared cell
	cellSize  int
	line      []byte // of the log, as far as it has come
	reading   bool   // a message is being read

	places     []string // circom's messages, such as "Error in template T_1 line: 4", from the innermost
	morePlaces int      // how many were left out
}

// message reads the text in the generator's buffer.
func (in *instance) message() string {
	if in.output.reading {
		in.stop(notGenerator("it sends a message while one is being read"))
	}
	in.output.reading = true
	var text []byte
	for len(text) < maxMessage {
		letter := byte(in.call(getMessageChar))
		if letter == 0 {
			break
		}
		text = append(text, letter)
	}
	if in.err != nil {
		in.stop(in.err)
	}
	in.output.reading = false
	in.spend(int64(stepsPerItem+stepsPerLetter*len(text)) * fuelPerStep)
	return string(text)
}

// notePlace takes the message as one of the places of the error that is about to be raised.
func (in *instance) notePlace([]uint64) {
	switch place := in.message(); {
	case place == "":
	case len(in.output.places) < maxPlaces:
		in.output.places = append(in.output.places, usertext.Printable(place))
	default:
		in.output.morePlaces++
	}
}

// trace returns the places, each on a new line.
func (o *output) trace() string {
	var b strings.Builder
	for _, place := range o.places {
		b.WriteString("\n  " + place)
	}
	if o.morePlaces > 0 {
		fmt.Fprintf(&b, "\n  and %d more", o.morePlaces)
	}
	return b.String()
}

// logMessage takes the message as a string of a log, or as the end of its line.
func (in *instance) logMessage([]uint64) {
	if text := in.message(); text == "\n" {
		in.output.endLine()
	} else {
		in.logItem(usertext.Harmless(text))
	}
}

// logValue takes the shared cell as a value of a log.
func (in *instance) logValue([]uint64) {
	in.spend(stepsPerItem * fuelPerStep)
	cell, _ := in.memory.at(in.output.cell, in.output.cellSize) // Open has checked it, and a memory never shrinks.
	in.logItem(fromLittleEndian(cell).String())
	if !in.output.logsLines {
		in.output.endLine()
	}
}

// logItem adds to the line. As in the witness machine, each byte takes a step, whether or not anyone reads it.
func (in *instance) logItem(text string) {
	in.spend(int64(len(text)) * fuelPerStep)
	o := &in.output
	if len(o.line) >= maxLine {
		o.endLine()
	}
	if len(o.line) > 0 {
		o.line = append(o.line, ' ')
	}
	o.line = append(o.line, text...)
}

func (o *output) endLine() {
	o.line = append(o.line, '\n')
	if o.log != nil {
		// A line that cannot be written is lost, which is no reason to lose the witness too.
		_, _ = o.log.Write(o.line)
	}
	o.line = o.line[:0]
}
