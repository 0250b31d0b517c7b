// Package container is the envelope of llzkc's own files: circuits, proving keys and ceremonies.
//
// All numbers are little-endian, and the checksum is CRC-32C. A file is:
//
//	magic     8 bytes
//	version   uint32
//	digest    32 bytes, which identify the circuit
//	count     uint32, the number of sections
//	lengths   uint64 for each section
//	sections
//	checksum  uint32, of all that comes before
package container

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io"
)

// The magic of each kind of file.
const (
	CircuitMagic  = "LLZKCIR\x00"
	KeyMagic      = "LLZKKEY\x00"
	CeremonyMagic = "LLZKCER\x00"
)

// A Format is a kind of file.
type Format struct {
	Name    string // as in "not a circuit file"
	Magic   string // 8 bytes
	Version uint32 // the one that is written; all from 1 up to it are read
}

// A Digest identifies a constraint system.
type Digest [32]byte

func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// A File is the contents of an envelope.
type File struct {
	Version  uint32
	Digest   Digest
	Sections [][]byte
}

// The sizes of the fields, and where those of the header are.
const (
	magicSize    = 8
	lengthSize   = 8
	checksumSize = 4

	versionOffset = magicSize
	digestOffset  = versionOffset + 4
	countOffset   = digestOffset + len(Digest{})
	headerSize    = countOffset + 4
)

func checksumTable() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) }

// Is reports whether data starts like a file of this format.
func (f Format) Is(data []byte) bool { return bytes.HasPrefix(data, []byte(f.Magic)) }

// Write writes a file of the format's newest version.
func (f Format) Write(w io.Writer, digest Digest, sections ...[]byte) error {
	header := binary.LittleEndian.AppendUint32([]byte(f.Magic), f.Version)
	header = append(header, digest[:]...)
	header = binary.LittleEndian.AppendUint32(header, uint32(len(sections)))
	for _, section := range sections {
		header = binary.LittleEndian.AppendUint64(header, uint64(len(section)))
	}
	checksum := crc32.New(checksumTable())
	for _, part := range append([][]byte{header}, sections...) {
		if _, err := io.MultiWriter(w, checksum).Write(part); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.LittleEndian, checksum.Sum32())
}

// Read checks a file, which must have the given number of sections. They are slices of data.
func (f Format) Read(data []byte, sections int) (*File, error) {
	return f.ReadByVersion(data, func(uint32) int { return sections })
}

// ReadByVersion is Read for a format whose versions differ in their number of sections.
func (f Format) ReadByVersion(data []byte, sectionsIn func(version uint32) int) (*File, error) {
	if !f.Is(data) {
		return nil, fmt.Errorf("not a %s file", f.Name)
	}
	if len(data) < headerSize+checksumSize {
		return nil, f.damaged("it is cut short")
	}
	// The version comes before the checksum, since a later version may have another kind of checksum.
	version := binary.LittleEndian.Uint32(data[versionOffset:])
	if version == 0 || version > f.Version {
		return nil, fmt.Errorf("the %s file has format version %d, but this llzkc reads up to %d; upgrade llzkc",
			f.Name, version, f.Version)
	}
	body := data[:len(data)-checksumSize]
	checksum := binary.LittleEndian.Uint32(data[len(body):])
	if crc32.Checksum(body, checksumTable()) != checksum {
		return nil, f.damaged("its checksum is wrong")
	}
	contents, err := f.split(body, sectionsIn(version))
	if err != nil {
		return nil, err
	}
	return &File{Version: version, Digest: Digest(data[digestOffset:]), Sections: contents}, nil
}

// split returns the sections of a file without its checksum. There must be count of them.
func (f Format) split(body []byte, count int) ([][]byte, error) {
	firstSection := headerSize + count*lengthSize
	if binary.LittleEndian.Uint32(body[countOffset:]) != uint32(count) || len(body) < firstSection {
		return nil, f.damaged("it has the wrong number of sections")
	}
	var sections [][]byte
	rest := body[firstSection:]
	for i := range count {
		length := binary.LittleEndian.Uint64(body[headerSize+i*lengthSize:])
		if length > uint64(len(rest)) {
			return nil, f.damaged("a section is cut short")
		}
		sections = append(sections, rest[:length:length])
		rest = rest[length:]
	}
	if len(rest) > 0 {
		return nil, f.damaged("bytes follow the last section")
	}
	return sections, nil
}

func (f Format) damaged(how string) error {
	return fmt.Errorf("the %s file is damaged (%s); copy or make it again", f.Name, how)
}
