package batch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/gofrs/flock"

	"github.com/llzkc/llzkc/internal/support/atomicfile"
)

// A Status is how one input ended.
type Status string

// The statuses.
const (
	Proved Status = "proved"
	False  Status = "false"
	Failed Status = "error"
)

// A Result is one line of a results file. It holds nothing that is derived from private inputs,
// other than the proof and the reason for a failure.
type Result struct {
	Line    int             `json:"line"` // first, which is how a torn result is recognized
	Status  Status          `json:"status"`
	Key     string          `json:"key"`
	Outputs json.RawMessage `json:"outputs,omitempty"`
	Public  json.RawMessage `json:"public,omitempty"`
	Proof   json.RawMessage `json:"proof,omitempty"`
	Error   string          `json:"error,omitempty"`
}

// Results is a results file that this process alone has open. Earlier may be called from many
// goroutines, and Append from one at a time.
type Results struct {
	path    string
	file    *os.File
	lock    *flock.Flock
	earlier []place // of the results that were there on opening, sorted by input line

	// These two tell Repair what is wrong with a last line that has no newline.
	cutAt        int64 // where a torn result or trailing zeros start, or noCut
	lacksNewline bool  // the last result is whole but for its newline

	err error // of a failed write, after which the file may end in a torn result
}

const noCut = -1

// A place says where in the results file the result for an input line is.
type place struct {
	line   int
	offset int64
	length int
}

// CheckWritable finds what would keep [Open] from writing at path, and changes nothing there.
func CheckWritable(ctx context.Context, path string) error {
	file, err := openRegular(path, os.O_RDWR)
	if errors.Is(err, fs.ErrNotExist) {
		return atomicfile.Check(ctx, atomicfile.File{Path: path})
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func openRegular(path string, flags int) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file; a batch needs one for its results, to resume from", path)
	}
	return os.OpenFile(path, flags, atomicfile.Public)
}

// Open creates or opens a results file and locks it. It refuses one that holds anything but results
// for key of at most limit bytes, and changes nothing in it.
func Open(path, key string, limit int) (*Results, error) {
	file, err := openRegular(path, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return nil, err
	}
	lockPath := path
	if runtime.GOOS == "windows" {
		lockPath += ".lock" // a lock on the file itself would shut out our own writes
	}
	r := &Results{path: path, file: file, lock: flock.New(lockPath), cutAt: noCut}
	err = r.acquireLock()
	if err == nil {
		err = r.scan(key, limit)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Results) acquireLock() error {
	locked, err := r.lock.TryLock()
	if err != nil {
		return fmt.Errorf("lock %s: %w", r.path, err)
	}
	if !locked {
		return fmt.Errorf("another batch is writing %s; wait for it to end, or choose another file", r.path)
	}
	return nil
}

// scan finds the results that the file has, and notes what Repair must do.
func (r *Results) scan(key string, limit int) error {
	for line, err := range Lines(r.file, limit) {
		if err != nil {
			return err
		}
		hasNewline := bytes.HasSuffix(line.Text, []byte("\n"))
		if !hasNewline && !line.TooLong {
			line.Text = bytes.TrimRight(line.Text, "\x00") // a loss of power may leave zeros
			if isTorn(line.Text) {
				r.cutAt = line.Offset
				break
			}
			r.cutAt = line.Offset + int64(len(line.Text))
		}
		if err := r.addEarlier(line, key); err != nil {
			return err
		}
		r.lacksNewline = !hasNewline
	}
	slices.SortFunc(r.earlier, func(a, b place) int { return cmp.Compare(a.line, b.line) })
	for i := 1; i < len(r.earlier); i++ {
		if line := r.earlier[i].line; line == r.earlier[i-1].line {
			return fmt.Errorf("%s has two results for line %d; remove one", r.path, line)
		}
	}
	return nil
}

// addEarlier notes the place of a line of the file, which must be a result for key.
func (r *Results) addEarlier(line Line, key string) error {
	const advice = "choose another file for the results"
	result, err := decode(line.Text)
	if err != nil || result.Line < 1 || result.Key == "" {
		return fmt.Errorf("%s:%d: this is not a result of a batch, in UTF-8 on one line; %s",
			r.path, line.Number, advice)
	}
	if result.Key != key {
		return fmt.Errorf("%s:%d: this result was made with other keys or for another circuit; %s",
			r.path, line.Number, advice)
	}
	r.earlier = append(r.earlier, place{line: result.Line, offset: line.Offset, length: len(line.Text)})
	return nil
}

// isTorn reports whether text is a result that was cut short.
func isTorn(text []byte) bool {
	start := []byte(`{"line":`)
	text = bytes.TrimLeft(text, blanks)
	startsAsResult := bytes.HasPrefix(text, start) || bytes.HasPrefix(start, text) // the cut may be within start
	return startsAsResult && !json.Valid(text)
}

func decode(text []byte) (result Result, err error) {
	err = json.Unmarshal(bytes.TrimPrefix(text, []byte(byteOrderMark)), &result)
	return result, err
}

// Count returns how many results the file had on opening.
func (r *Results) Count() int { return len(r.earlier) }

// LineOf returns the input line of the i-th of those results, in ascending order.
func (r *Results) LineOf(i int) int { return r.earlier[i].line }

// Earlier reads the i-th of those results.
func (r *Results) Earlier(i int) (Result, error) {
	text := make([]byte, r.earlier[i].length)
	if _, err := r.file.ReadAt(text, r.earlier[i].offset); err != nil {
		return Result{}, fmt.Errorf("read %s again: %w", r.path, err)
	}
	return decode(text)
}

// Repair makes the file end in a whole line. It must come before the first Append.
func (r *Results) Repair() error {
	if r.cutAt != noCut {
		if err := r.file.Truncate(r.cutAt); err != nil {
			return err
		}
	}
	if _, err := r.file.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	atomicfile.SyncFolder(filepath.Dir(r.path)) // the name of a new file must last too
	if r.lacksNewline {
		return r.write([]byte("\n"))
	}
	return nil
}

// Append adds a result, which is on the disk when it returns.
func (r *Results) Append(result Result) error {
	text, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return r.write(append(text, '\n'))
}

// write appends text and waits for the disk. After one failure it writes no more, so a torn result stays last.
func (r *Results) write(text []byte) error {
	if r.err == nil {
		_, r.err = r.file.Write(text)
	}
	if r.err == nil {
		r.err = r.file.Sync()
	}
	return r.err
}

// Close lets another batch open the file.
func (r *Results) Close() error { return cmp.Or(r.file.Close(), r.lock.Close()) }
