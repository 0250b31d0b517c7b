package iden3

import (
	"bytes"
	"fmt"
	"io"
	"math"
)

const (
	magicBytes = 4
	// FileStartBytes is the size of what comes before the first section: the magic, the version and the count.
	FileStartBytes = magicBytes + 2*uint32Bytes
	// sectionStartBytes is the size of a section's type and size.
	sectionStartBytes = uint32Bytes + uint64Bytes
)

// A Frame says which sections one kind of file has. They may stand in any order, and no type may come twice.
type Frame struct {
	Magic   string
	Version uint32
	// The types from 1 to LastRequired must be there.
	LastRequired uint32
	// A type above LastKnown is refused, since it may change the meaning of the others.
	LastKnown uint32
	// AllowsExtras lets a file have sections of any type, and bytes after the last one. Known types then no longer
	// bound the number of sections, so MaxSections does.
	AllowsExtras bool
	MaxSections  uint32
}

// Sections holds the sections of a file by their type.
type Sections map[uint32]Section

// A Section is the place of a section's contents, which lies wholly within its file.
type Section struct {
	Offset, Size int64
	file         io.ReaderAt
}

// Read finds the sections of a file of the given size. An error is a [*FrameError], unless it comes from file.
func (f Frame) Read(file io.ReaderAt, size int64) (Sections, error) {
	whole := Section{Size: size, file: file}
	count, err := f.readStart(whole)
	if err != nil {
		return nil, err
	}
	sections := Sections{}
	next := int64(FileStartBytes)
	for range count {
		kind, section, err := whole.sectionAt(next)
		if err != nil {
			return nil, err
		}
		if !f.AllowsExtras && (kind == 0 || kind > f.LastKnown) {
			return nil, f.fault(UnknownSection, int64(kind))
		}
		if _, isRepeated := sections[kind]; isRepeated {
			return nil, f.fault(RepeatedSection, int64(kind))
		}
		sections[kind] = section
		next = section.Offset + section.Size
	}
	if !f.AllowsExtras && next < size {
		return nil, f.fault(TrailingBytes, size-next)
	}
	for kind := uint32(1); kind <= f.LastRequired; kind++ {
		if _, found := sections[kind]; !found {
			return nil, f.fault(MissingSection, int64(kind))
		}
	}
	return sections, nil
}

// split is Read for a file in memory. It returns the contents of each section as a slice of data.
func (f Frame) split(data []byte) (map[uint32][]byte, error) {
	sections, err := f.Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	contents := map[uint32][]byte{}
	for kind, section := range sections {
		contents[kind] = data[section.Offset:][:section.Size]
	}
	return contents, nil
}

// readStart checks the magic and the version, and returns the number of sections.
func (f Frame) readStart(whole Section) (count uint64, err error) {
	start, err := whole.ReadPart(0, min(whole.Size, FileStartBytes))
	if err != nil {
		return 0, err
	}
	c := cursor{rest: start}
	if string(c.take(magicBytes)) != f.Magic {
		return 0, f.fault(WrongMagic, 0)
	}
	version := c.uint32()
	if !c.isShort && version != uint64(f.Version) {
		return 0, f.fault(WrongVersion, int64(version))
	}
	count = c.uint32()
	if c.isShort {
		return 0, f.fault(CutShort, 0)
	}
	if f.AllowsExtras && count > uint64(f.MaxSections) {
		return 0, f.fault(TooManySections, int64(count))
	}
	return count, nil
}

// sectionAt reads the type and the size at an offset in s, which is a whole file.
func (s Section) sectionAt(offset int64) (kind uint32, _ Section, err error) {
	start, err := s.ReadPart(offset, sectionStartBytes)
	if err != nil {
		return 0, Section{}, err
	}
	c := cursor{rest: start}
	kind = uint32(c.uint32())
	size := c.uint64()
	contents := offset + sectionStartBytes
	if size > uint64(s.Size-contents) {
		return 0, Section{}, &FrameError{Fault: CutShort}
	}
	return kind, Section{Offset: contents, Size: int64(size), file: s.file}, nil
}

// ReadPart reads size bytes, from an offset within the section.
func (s Section) ReadPart(offset, size int64) ([]byte, error) {
	if offset+size > s.Size {
		return nil, &FrameError{Fault: CutShort}
	}
	if size > math.MaxInt {
		return nil, &FrameError{Fault: TooLargeForMemory}
	}
	data := make([]byte, size)
	_, err := io.ReadFull(io.NewSectionReader(s.file, s.Offset+offset, size), data)
	return data, err
}

// A Fault is a way in which the frame of a file can be wrong.
type Fault int

// The faults, each with what [FrameError.Number] is for it.
const (
	WrongMagic      Fault = iota
	WrongVersion          // the file's version
	TooManySections       // their number
	UnknownSection        // its type
	RepeatedSection       // its type
	MissingSection        // its type
	TrailingBytes         // their number
	CutShort
	TooLargeForMemory
)

// A FrameError says what is wrong with the frame of a file, so that a caller can put it in words of its own.
type FrameError struct {
	Fault  Fault
	Number int64
	frame  Frame
}

func (f Frame) fault(fault Fault, number int64) error {
	return &FrameError{Fault: fault, Number: number, frame: f}
}

func (e *FrameError) Error() string {
	switch e.Fault {
	case WrongMagic:
		return fmt.Sprintf("this is not a .%s file", e.frame.Magic)
	case WrongVersion:
		return fmt.Sprintf("the file has version %d of the .%s format; only version %d is supported",
			e.Number, e.frame.Magic, e.frame.Version)
	case TooManySections:
		return fmt.Sprintf("the file claims %d sections", e.Number)
	case UnknownSection:
		return fmt.Sprintf("the file has a section of the unknown type %d", e.Number)
	case RepeatedSection:
		return fmt.Sprintf("the file has two sections of type %d", e.Number)
	case MissingSection:
		return fmt.Sprintf("the file has no section of type %d", e.Number)
	case TrailingBytes:
		return fmt.Sprintf("%d bytes follow the last section", e.Number)
	case TooLargeForMemory:
		return "a section of the file does not fit in the memory of a 32-bit program"
	}
	return "the file is cut short; write or copy it again"
}
