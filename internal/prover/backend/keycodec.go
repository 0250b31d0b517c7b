package backend

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/consensys/gnark/backend/groth16"
	gnarkplonk "github.com/consensys/gnark/backend/plonk"

	"github.com/llzkc/llzkc/internal/prover/points"
)

// A keyCodec turns the keys of one curve into the sections of a file and back. gnark's own encoding
// is not used, since it may change and its reader allocates whatever a file's length fields ask for.
type keyCodec interface {
	encode(*ProvingKey) [keySections][]byte
	decode(*ProvingKey, [keySections][]byte) error
}

type pointCodec[G1, G2 comparable] struct {
	points.Curve[G1, G2]
	// These derive what is not stored from the points and the size of the domain. That includes PLONK's
	// pairing lines, without which gnark accepts any opening proof.
	completeGroth16 func(*ProvingKey, uint64) error
	completePLONK   func(*ProvingKey, uint64)
}

// member returns a field of one of gnark's keys. They have the same fields on every curve, but no
// common type that reaches them.
func member[T any](key any, path string) *T {
	v := reflect.ValueOf(key).Elem()
	for name := range strings.SplitSeq(path, ".") {
		v = v.FieldByName(name)
	}
	return v.Addr().Interface().(*T)
}

func members[T any](key any, paths ...string) []*T {
	list := make([]*T, len(paths))
	for i, path := range paths {
		list[i] = member[T](key, path)
	}
	return list
}

// A pointSection says where the points of a section belong: first single ones, and then lists.
type pointSection[P comparable] struct {
	singles []*P
	lists   []*[]P
}

func (s pointSection[P]) encode(group points.Group[P]) []byte {
	var lists [][]P
	for _, p := range s.singles {
		lists = append(lists, []P{*p})
	}
	for _, list := range s.lists {
		lists = append(lists, *list)
	}
	return group.Encode(lists...)
}

func (s pointSection[P]) decode(decode func([]byte, int) ([]P, error), data []byte, lengths ...int) error {
	count := len(s.singles)
	for _, n := range lengths {
		count += n
	}
	rest, err := decode(data, count)
	if err != nil {
		return err
	}
	for _, p := range s.singles {
		*p, rest = rest[0], rest[1:]
	}
	for i, n := range lengths {
		*s.lists[i], rest = rest[:n:n], rest[n:]
	}
	return nil
}

type keyLayout[G1, G2 comparable] struct {
	verifierG1, proverG1 pointSection[G1]
	verifierG2, proverG2 pointSection[G2]
}

func (pointCodec[G1, G2]) layout(key *ProvingKey) (l keyLayout[G1, G2]) {
	if key.verifying.Scheme == Groth16 {
		pk, vk := key.groth16, key.verifying.Groth16
		l.verifierG1 = pointSection[G1]{members[G1](vk, "G1.Alpha", "G1.Beta", "G1.Delta"), members[[]G1](vk, "G1.K")}
		l.verifierG2.singles = members[G2](vk, "G2.Beta", "G2.Gamma", "G2.Delta")
		l.proverG1.lists = members[[]G1](pk, "G1.A", "G1.B", "G1.K", "G1.Z")
		l.proverG2.lists = members[[]G2](pk, "G2.B")
		return l
	}
	pk, vk := key.plonk, key.verifying.PLONK
	s, g2 := member[[3]G1](vk, "S"), member[[2]G2](vk, "Kzg.G2")
	l.verifierG1.singles = append(members[G1](vk, "Kzg.G1", "Ql", "Qr", "Qm", "Qo", "Qk"), &s[0], &s[1], &s[2])
	l.verifierG2.singles = []*G2{&g2[0], &g2[1]}
	l.proverG1.lists = members[[]G1](pk, "Kzg.G1", "KzgLagrange.G1")
	return l
}

func (c pointCodec[G1, G2]) encode(key *ProvingKey) (sections [keySections][]byte) {
	l := c.layout(key)
	sections[verifierG1Section], sections[verifierG2Section] = l.verifierG1.encode(c.G1), l.verifierG2.encode(c.G2)
	sections[proverG1Section], sections[proverG2Section] = l.proverG1.encode(c.G1), l.proverG2.encode(c.G2)
	if key.verifying.Scheme == Groth16 {
		for _, infinite := range slices.Concat(*member[[]bool](key.groth16, "InfinityA"), *member[[]bool](key.groth16, "InfinityB")) {
			flag := byte(0)
			if infinite {
				flag = 1
			}
			sections[infinitySection] = append(sections[infinitySection], flag)
		}
	}
	return sections
}

func (c pointCodec[G1, G2]) decode(key *ProvingKey, sections [keySections][]byte) error {
	if key.verifying.Scheme == Groth16 {
		return c.decodeGroth16(key, sections)
	}
	return c.decodePLONK(key, sections)
}

var errDegenerateKey = errors.New("a point of its verifying key is at infinity")

func (c pointCodec[G1, G2]) decodeGroth16(key *ProvingKey, sections [keySections][]byte) error {
	pk, vk := groth16.NewProvingKey(c.ID), groth16.NewVerifyingKey(c.ID)
	key.groth16, key.verifying.Groth16 = pk, vk
	wires, bound, domain := key.circuit.rows.Wires, 1+key.verifying.Public, key.circuit.domain()
	flags := sections[infinitySection]
	if len(flags) != 2*wires || slices.Max(flags) > 1 {
		return errors.New("its flags do not fit the circuit's wires")
	}
	var finite [2]int
	for side, name := range []string{"InfinityA", "InfinityB"} {
		infinite := make([]bool, wires)
		for w, flag := range flags[side*wires:][:wires] {
			infinite[w] = flag == 1
			finite[side] += 1 - int(flag)
		}
		*member[[]bool](pk, name), *member[uint64](pk, "Nb"+name) = infinite, uint64(wires-finite[side])
	}
	l := c.layout(key)
	err := cmp.Or(
		l.verifierG1.decode(c.G1.Decode, sections[verifierG1Section], bound),
		l.verifierG2.decode(c.G2.Decode, sections[verifierG2Section]),
		l.proverG1.decode(c.G1.DecodeOnCurve, sections[proverG1Section], finite[0], finite[1], wires-bound, domain-1),
		l.proverG2.decode(c.G2.DecodeOnCurve, sections[proverG2Section], finite[1]),
	)
	if err != nil {
		return err
	}
	if anyInfinite(l.verifierG1.singles) || anyInfinite(l.verifierG2.singles) {
		return errDegenerateKey
	}
	for _, path := range []string{"G1.Alpha", "G1.Beta", "G1.Delta"} {
		*member[G1](pk, path) = *member[G1](vk, path)
	}
	for _, path := range []string{"G2.Beta", "G2.Delta"} {
		*member[G2](pk, path) = *member[G2](vk, path)
	}
	return c.completeGroth16(key, uint64(domain))
}

func (c pointCodec[G1, G2]) decodePLONK(key *ProvingKey, sections [keySections][]byte) error {
	vk := gnarkplonk.NewVerifyingKey(c.ID)
	key.plonk, key.verifying.PLONK = gnarkplonk.NewProvingKey(c.ID), vk
	if len(sections[proverG2Section])+len(sections[infinitySection]) > 0 {
		return errors.New("it has sections that PLONK does not use")
	}
	l, domain := c.layout(key), key.circuit.domain()
	err := cmp.Or(
		l.verifierG1.decode(c.G1.Decode, sections[verifierG1Section]),
		l.verifierG2.decode(c.G2.Decode, sections[verifierG2Section]),
		l.proverG1.decode(c.G1.DecodeOnCurve, sections[proverG1Section], domain+blindingPowers, domain),
	)
	if err != nil {
		return err
	}
	// The commitment to a selector that is 0 in every gate is at infinity; the generator is not.
	if anyInfinite(l.verifierG1.singles[:1]) || anyInfinite(l.verifierG2.singles) {
		return errDegenerateKey
	}
	*member[uint64](vk, "Size"), *member[uint64](vk, "NbPublicVariables") = uint64(domain), uint64(key.verifying.Public)
	c.completePLONK(key, uint64(domain))
	return nil
}

func anyInfinite[P comparable](list []*P) bool {
	return slices.ContainsFunc(list, func(p *P) bool { return *p == *new(P) })
}
