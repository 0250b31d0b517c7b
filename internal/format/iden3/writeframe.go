package iden3

import "io"

// Contents is a section that is yet to be written. Write must write exactly Size bytes.
type Contents struct {
	Size  int64
	Write func(io.Writer) error
}

// Write writes a file whose sections have the types 1, 2, and so on. They get a buffered writer.
func (f Frame) Write(w io.Writer, sections ...Contents) error {
	out := newWriter(w, Frame{Magic: f.Magic, Version: f.Version, LastRequired: uint32(len(sections))})
	for i, section := range sections {
		out.startSection(1+i, uint64(section.Size))
		if err := section.Write(out); err != nil {
			return err
		}
	}
	return out.Flush()
}
