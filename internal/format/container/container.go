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

const (
	magicSize    = 8
	headerSize   = magicSize + 4 + len(Digest{}) + 4
	checksumSize = 4
)

// Is reports whether data starts like a file of this format.
func (f Format) Is(data []byte) bool { return bytes.HasPrefix(data, []byte(f.Magic)) }

// Write writes a file of the format's newest version.
func (f Format) Write(w io.Writer, digest Digest, sections ...[]byte) error {
	header := binary.LittleEndian.AppendUint32([]byte(f.Magic), f.Version)
	header = binary.LittleEndian.AppendUint32(append(header, digest[:]...), uint32(len(sections)))
	for _, section := range sections {
		header = binary.LittleEndian.AppendUint64(header, uint64(len(section)))
	}
	checksum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	for _, part := range append([][]byte{header}, sections...) {
		if _, err := io.MultiWriter(w, checksum).Write(part); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.LittleEndian, checksum.Sum32())
}

// Read checks a file, which must have the given number of sections. They are slices of data.
func (f Format) Read(data []byte, sections int) (*File, error) {
	if !f.Is(data) {
		return nil, fmt.Errorf("not a %s file", f.Name)
	}
	damaged := func(how string) error {
		return fmt.Errorf("the %s file is damaged (%s); copy or make it again", f.Name, how)
	}
	if len(data) < headerSize+checksumSize {
		return nil, damaged("it is cut short")
	}
	file := &File{Version: binary.LittleEndian.Uint32(data[magicSize:]), Digest: Digest(data[magicSize+4:])}
	if file.Version == 0 || file.Version > f.Version {
		return nil, fmt.Errorf("the %s file has format version %d, but this llzkc reads up to %d; upgrade llzkc", f.Name, file.Version, f.Version)
	}
	body := data[:len(data)-checksumSize]
	if crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)) != binary.LittleEndian.Uint32(data[len(body):]) {
		return nil, damaged("its checksum is wrong")
	}
	if binary.LittleEndian.Uint32(data[headerSize-4:]) != uint32(sections) || len(body) < headerSize+8*sections {
		return nil, damaged("it has the wrong number of sections")
	}
	rest := body[headerSize+8*sections:]
	for i := range sections {
		length := binary.LittleEndian.Uint64(body[headerSize+8*i:])
		if length > uint64(len(rest)) {
			return nil, damaged("a section is cut short")
		}
		file.Sections, rest = append(file.Sections, rest[:length:length]), rest[length:]
	}
	if len(rest) > 0 {
		return nil, damaged("bytes follow the last section")
	}
	return file, nil
}
