package compiled

import (
	"iter"
	"strings"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A RemarkKind says what a remark is about. A remark is a fact about the source that only helps to read inputs
// or to explain failures. It is kept as a site that no op refers to, whose message is the kind and then the
// fact. So circuit files carry remarks without knowing of them, and a file that has none is still whole.
type RemarkKind string

const (
	// BusRemark is followed by the path of a signal of a bus, with "[]" for each dimension of an array
	// of buses: "points[].x".
	BusRemark RemarkKind = "\x00bus "
	// NeverComputedRemark is followed by the path of a component: "main.k".
	NeverComputedRemark RemarkKind = "\x00never computed "
	// sourceNamesRemark is followed by nothing; see [Circuit.HasSourceNames].
	sourceNamesRemark RemarkKind = "\x00source names"
)

// AddRemark adds a remark at the place of a site. It is only for a circuit that is still being made.
func (c *Circuit) AddRemark(kind RemarkKind, fact string, site uint32) {
	remark := c.Compute.Sites[site]
	remark.Message = string(kind) + fact
	c.Compute.Sites = append(c.Compute.Sites, remark)
}

// MarkSourceNames makes HasSourceNames hold. It is only for a circuit that is still being made.
func (c *Circuit) MarkSourceNames() {
	c.Compute.Sites = append(c.Compute.Sites, scalar.Site{Message: string(sourceNamesRemark)})
}

// HasSourceNames reports whether the ports and the felts of members are just the signals of a frontend's source, under
// their full names there. A port p.x[2] then stands for p.x[0] and p.x[1], and never for p[0].x and p[1].x.
func (c *Circuit) HasSourceNames() bool {
	if c.Kind == FromR1CS {
		return false
	}
	for range c.Remarks(sourceNamesRemark) {
		return true
	}
	return false
}

// SitesBeforeRemarks returns the number of sites that are no remarks. Remarks come last.
func (c *Circuit) SitesBeforeRemarks() int {
	sites := c.Compute.Sites
	for len(sites) > 0 && isRemark(sites[len(sites)-1]) {
		sites = sites[:len(sites)-1]
	}
	return len(sites)
}

func isRemark(site scalar.Site) bool {
	return strings.HasPrefix(site.Message, string(BusRemark)) ||
		strings.HasPrefix(site.Message, string(NeverComputedRemark)) ||
		site.Message == string(sourceNamesRemark)
}

// Remarks visits the facts of one kind, each with its place.
func (c *Circuit) Remarks(kind RemarkKind) iter.Seq2[string, scalar.Site] {
	return func(yield func(string, scalar.Site) bool) {
		for _, site := range c.Compute.Sites[c.SitesBeforeRemarks():] {
			if fact, found := strings.CutPrefix(site.Message, string(kind)); found && !yield(fact, site) {
				return
			}
		}
	}
}
