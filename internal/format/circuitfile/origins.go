package circuitfile

import (
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// encodeOrigins returns a section with the site and the component of each row or gate. It has no count of its own.
func encodeOrigins(count int, origin func(int) r1cs.Origin) []byte {
	var e encoder
	var previous r1cs.Origin
	for i := range count {
		o := origin(i)
		e.step(int64(previous.Site), int64(o.Site))
		e.step(int64(previous.Component), int64(o.Component))
		previous = o
	}
	return e.bytes
}

// An originDecoder reads such a section, in step with the rows or gates.
type originDecoder struct {
	decoder
	sites, components int // the bounds
	site, component   int // of the last origin
}

func (d *originDecoder) next() r1cs.Origin {
	d.site = d.step(d.site, d.sites)
	d.component = d.step(d.component, d.components)
	return r1cs.Origin{Site: uint32(d.site), Component: uint32(d.component)}
}
