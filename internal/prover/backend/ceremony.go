package backend

import (
	"github.com/llzkc/llzkc/internal/format/ptau"
	"github.com/llzkc/llzkc/internal/prover/ceremony"
)

// StartCeremony derives the start of a Groth16 circuit's ceremony from the circuit and the powers alone.
func (c *Circuit) StartCeremony(file *ptau.File) (_ *ceremony.Start, err error) {
	defer guard("starting the ceremony", &err)
	if err := c.checkPowers(file); err != nil {
		return nil, err
	}
	return ceremony.New(c.system, file, c.domain())
}

// Seal makes the keys from the last state of the circuit's ceremony, which the caller has verified.
func (c *Circuit) Seal(start *ceremony.Start, last *ceremony.State, beacon []byte) (_ *ProvingKey, err error) {
	defer guard("finalizing the ceremony", &err)
	pk := c.newKey()
	pk.groth16, pk.verifying.Groth16 = start.Seal(last, beacon)
	return pk, nil
}

// soloCeremony holds a whole ceremony in which this process is the only party.
func (c *Circuit) soloCeremony(file *ptau.File) (*ProvingKey, error) {
	start, err := c.StartCeremony(file)
	if err != nil {
		return nil, err
	}
	// A beacon keeps the last of several parties from choosing the result. One party needs none.
	return c.Seal(start, start.State.Contribute(), nil)
}
