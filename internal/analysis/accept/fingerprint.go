package accept

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

// anonymous matches the line and the offset that circom puts into the name of an anonymous component.
var anonymous = regexp.MustCompile(`_\d+_\d+\b`)

// Fingerprints names the findings of one report. It counts how often it has made each hash.
//
// A fingerprint is made of a finding's kind and path, the name of its file, and the code on its line. So it stays when
// lines move, comments or spacing change, or the project is checked out elsewhere. Baseline files store it, so the way
// it is made must never change.
type Fingerprints map[string]int

// Next returns the fingerprint of the next finding, whose place is in file. Findings that agree in all are numbered.
func (seen Fingerprints) Next(kind, path string, pos ir.Position, file *File) string {
	const keptBytes = 8
	code, _ := splitComment(file.line(pos.Line))
	code = strings.Join(strings.Fields(code), "")
	path = anonymous.ReplaceAllString(path, "")
	sum := sha256.Sum256([]byte(strings.Join([]string{kind, path, filepath.Base(pos.File), code}, "\n")))
	hash := hex.EncodeToString(sum[:keptBytes])
	seen[hash]++
	return fmt.Sprintf("%s:%d", hash, seen[hash])
}
