package placement

// circom names an anonymous component by its template, its line and its offset in the file, as in Poseidon_45_1730.
// A new comment, or a checkout with other line ends, renames it without changing the circuit. Its place among the
// anonymous components of its parent does not change, so that is compared instead.

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// numberAnonymous returns the paths with each anonymous component called by its template and that place. The paths
// main.And_9_120.out and main.And_7_85.out become main.And#1.out and main.And#0.out.
func numberAnonymous(paths []string) []string {
	finder := anonymousFinder{
		pattern: regexp.MustCompile(`^(.+)_(\d+)_(\d+)$`),
		known:   map[string]*anonymous{},
	}
	siblings := map[string][]*anonymous{} // the anonymous components in each parent, in order
	for _, path := range paths {
		finder.rewrite(path, func(parent string, a *anonymous) string {
			if at, found := slices.BinarySearchFunc(siblings[parent], a, compareAnonymous); !found {
				siblings[parent] = slices.Insert(siblings[parent], at, a)
			}
			return ""
		})
	}
	numbered := make([]string, len(paths))
	for i, path := range paths {
		numbered[i] = finder.rewrite(path, func(parent string, a *anonymous) string {
			place, _ := slices.BinarySearchFunc(siblings[parent], a, compareAnonymous)
			return fmt.Sprintf("%s#%d", a.template, place)
		})
	}
	return numbered
}

// An anonymous is what the name of an anonymous component says. An ordinary one may look the same, as m_0_1 does. It
// then gets a place too, which is the same on both sides.
type anonymous struct {
	template     string
	line, offset int
}

func compareAnonymous(a, b *anonymous) int {
	return cmp.Or(cmp.Compare(a.offset, b.offset), cmp.Compare(a.line, b.line), cmp.Compare(a.template, b.template))
}

type anonymousFinder struct {
	pattern *regexp.Regexp
	known   map[string]*anonymous // by name; nil for one that is not anonymous
}

// rewrite returns a path with the name of each anonymous component replaced. rename gets the path of its parent.
func (f anonymousFinder) rewrite(path string, rename func(parent string, a *anonymous) string) string {
	var rewritten strings.Builder
	start := 0
	for {
		length := strings.IndexByte(path[start:], '.')
		if length < 0 { // the last step is a signal, which keeps its name
			return rewritten.String() + path[start:]
		}
		name, _, _ := strings.Cut(path[start:start+length], "[") // in a loop, it is an array
		if a := f.find(name); a != nil {
			rewritten.WriteString(rename(path[:start], a))
		} else {
			rewritten.WriteString(name)
		}
		end := start + length + len(".")
		rewritten.WriteString(path[start+len(name) : end])
		start = end
	}
}

func (f anonymousFinder) find(name string) *anonymous {
	a, isKnown := f.known[name]
	if isKnown {
		return a
	}
	if parts := f.pattern.FindStringSubmatch(name); parts != nil {
		line, lineErr := strconv.Atoi(parts[2])
		offset, offsetErr := strconv.Atoi(parts[3])
		if lineErr == nil && offsetErr == nil {
			a = &anonymous{template: parts[1], line: line, offset: offset}
		}
	}
	f.known[name] = a
	return a
}
