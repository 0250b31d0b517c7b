package backend

import (
	"fmt"
	"io"
	"strings"

	"github.com/consensys/gnark"

	"github.com/llzkc/llzkc/internal/format/container"
)

// The versions of the file. A key without a commitment keeps the first, which every release reads.
const (
	plainKeyVersion      = 1
	commitmentKeyVersion = 2
)

func keyFormat(version uint32) container.Format {
	return container.Format{Name: "proving key", Magic: container.KeyMagic, Version: version}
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

// The words of the summary, which reads like "groth16 bn254 dev 0.16.3".
const (
	schemeWord = iota
	curveWord
	markWord
	gnarkVersionWord
	summaryWords
)

// maxSummaryBytes is far more than those words take.
const maxSummaryBytes = 200

// The marks that say where a key's secrets came from.
const (
	devMark  = "dev"
	ptauMark = "ptau"
)

// Save writes the key, with the digest of its circuit and whether its setup was throwaway.
func (pk *ProvingKey) Save(w io.Writer, digest container.Digest, dev bool) (err error) {
	defer guard("saving the proving key", &err)
	summary := [summaryWords]string{
		schemeWord:       pk.verifying.Scheme.String(),
		curveWord:        pk.verifying.Curve.String(),
		markWord:         ptauMark,
		gnarkVersionWord: gnark.Version.String(),
	}
	if dev {
		summary[markWord] = devMark
	}
	parts := pk.encode()
	parts[summarySection] = []byte(strings.Join(summary[:], " "))
	version := uint32(plainKeyVersion)
	if pk.verifying.HasCommitment {
		version = commitmentKeyVersion
	}
	return keyFormat(version).Write(w, digest, parts[:]...)
}

// A KeyFile is a proving key file whose checksum has been verified, and whose points are still bytes.
type KeyFile struct {
	Scheme, Curve string
	Dev           bool
	HasCommitment bool
	Digest        container.Digest
	parts         keyParts
}

// ReadKeyFile reads what a key says of itself. The result refers to data, which must not change.
func ReadKeyFile(data []byte) (*KeyFile, error) {
	file, err := keyFormat(commitmentKeyVersion).Read(data, keySections)
	if err != nil {
		return nil, err
	}
	words, isReadable := splitSummary(file.Sections[summarySection])
	if !isReadable {
		return nil, malformedKey("its summary cannot be read")
	}
	return &KeyFile{
		Scheme:        words[schemeWord],
		Curve:         words[curveWord],
		Dev:           words[markWord] == devMark,
		HasCommitment: file.Version == commitmentKeyVersion,
		Digest:        file.Digest,
		parts:         keyParts(file.Sections),
	}, nil
}

func splitSummary(summary []byte) (words []string, isReadable bool) {
	if len(summary) > maxSummaryBytes {
		return nil, false
	}
	words = strings.Split(string(summary), " ")
	if len(words) != summaryWords {
		return nil, false
	}
	return words, words[markWord] == devMark || words[markWord] == ptauMark
}

func malformedKey(fault string) error {
	return fmt.Errorf("the proving key file is malformed (%s); copy or make it again", fault)
}

// OpenKey decodes a key for the circuit. The circuit, never the file, gives the number of points.
func (c *Circuit) OpenKey(file *KeyFile) (_ *ProvingKey, err error) {
	defer guard("opening the proving key", &err)
	if file.HasCommitment != c.hasCommitment() {
		return nil, malformedKey("only one of it and the circuit has a commitment")
	}
	pk := c.newKey()
	if err := pk.decode(file.parts); err != nil {
		return nil, malformedKey(err.Error())
	}
	return pk, nil
}
