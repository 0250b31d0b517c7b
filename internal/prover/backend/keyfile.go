package backend

import (
	"fmt"
	"io"
	"strings"

	"github.com/consensys/gnark"

	"github.com/llzkc/llzkc/internal/format/container"
)

func keyFormat() container.Format {
	return container.Format{Name: "proving key", Magic: "LLZKKEY\x00", Version: 1}
}

// The sections of a proving key file, which docs/formats.md describes.
const (
	summarySection = iota
	verifierG1Section
	verifierG2Section
	proverG1Section
	proverG2Section
	infinitySection
	keySections
)

// The marks that say where a key's secrets came from.
const (
	devMark  = "dev"
	ptauMark = "ptau"
)

// Save writes the key, with the digest of its circuit and whether its setup was throwaway.
func (pk *ProvingKey) Save(w io.Writer, digest container.Digest, dev bool) (err error) {
	defer guard("saving the proving key", &err)
	mark := ptauMark
	if dev {
		mark = devMark
	}
	sections := pk.circuit.curve.keyCodec().encode(pk)
	sections[summarySection] = fmt.Appendf(nil, "%s %s %s %s", pk.verifying.Scheme, pk.verifying.Curve, mark, gnark.Version)
	return keyFormat().Write(w, digest, sections[:]...)
}

// A KeyFile is a proving key file whose checksum has been verified.
type KeyFile struct {
	Scheme, Curve string
	Dev           bool
	Digest        container.Digest
	sections      [keySections][]byte
}

// ReadKeyFile reads what a key says of itself, and keeps data.
func ReadKeyFile(data []byte) (*KeyFile, error) {
	file, err := keyFormat().Read(data, keySections)
	if err != nil {
		return nil, err
	}
	const maxSummary = 200
	summary := file.Sections[summarySection]
	words := strings.Split(string(summary[:min(len(summary), maxSummary)]), " ")
	if len(summary) > maxSummary || len(words) != 4 || words[2] != devMark && words[2] != ptauMark {
		return nil, malformedKey("its summary cannot be read")
	}
	return &KeyFile{words[0], words[1], words[2] == devMark, file.Digest, [keySections][]byte(file.Sections)}, nil
}

func malformedKey(fault string) error {
	return fmt.Errorf("the proving key file is malformed (%s); copy or make it again", fault)
}

// OpenKey decodes a key for the circuit. The circuit, never the file, gives the number of points.
func (c *Circuit) OpenKey(file *KeyFile) (_ *ProvingKey, err error) {
	defer guard("opening the proving key", &err)
	pk := c.newKey()
	if err := c.curve.keyCodec().decode(pk, file.sections); err != nil {
		return nil, malformedKey(err.Error())
	}
	return pk, nil
}
