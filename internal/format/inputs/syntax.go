package inputs

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"github.com/llzkc/llzkc/internal/format/jsonscan"
)

// CheckSyntax refuses a file that is not valid JSON.
func CheckSyntax(file jsonscan.File) error {
	offset, err := file.CheckSyntax()
	if err == nil {
		return nil
	}
	if len(bytes.TrimSpace(file.Text)) == 0 {
		return file.Errorf(0, "the input is empty; expected a JSON object or array")
	}
	// The message of err quotes the text, which is secret.
	return file.Errorf(offset, "%s", diagnose(file.Text, offset))
}

// diagnose names the likely cause of a syntax error at offset.
func diagnose(data []byte, offset int) string {
	const invalid = "not valid JSON"
	before := bytes.TrimSpace(data[:offset])
	comes := func(text string) bool { return bytes.HasPrefix(data[offset:], []byte(text)) }
	follows := func(text string) bool { return bytes.HasSuffix(before, []byte(text)) }
	switch c := data[offset]; {
	case c == 0:
		return invalid + ": found a NUL byte; save the file as UTF-8"
	case c == '\'':
		return invalid + ": strings need double quotes"
	case c >= utf8.RuneSelf:
		return invalid + ": found a character that is not ASCII, such as a curly quote or a no-break space; " +
			"type it again"
	case c == '`':
		return invalid + ": remove the Markdown fence around the text"
	case comes("NaN") || comes("Infinity"):
		return invalid + ": NaN and Infinity are not integers"
	case c == '/' || c == '#':
		return invalid + ": comments are not allowed"
	case (c == 'x' || c == 'X') && follows("0"):
		return invalid + ": put a hexadecimal integer in double quotes"
	case (c == 'b' || c == 'B' || c == 'o' || c == 'O') && follows("0"):
		return invalid + ": put a binary or octal integer in double quotes"
	case c == '+':
		return invalid + ": remove the plus sign, or put the integer in double quotes"
	case comes("True") || comes("False"):
		return invalid + ": write true and false in lower case"
	case (c == ']' || c == '}') && follows(","):
		return invalid + ": remove the comma after the last element"
	case (c == '[' || c == '{') && json.Valid(before):
		return invalid + ": a second value follows the first"
	case offset == len(data)-1:
		return invalid + ": the text is cut short or ends wrongly"
	case c == '[' || c == '{':
		return invalid + ": a comma or colon is missing, or the nesting is too deep"
	}
	return invalid
}
