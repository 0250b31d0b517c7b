package interop_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/circompeer"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// circomlibRecipes has one for each of circomlib's test circuits, by the name of its file.
func circomlibRecipes() map[string]recipe {
	anyElements := recipe{bits: elementBits}
	anyBits := recipe{bits: 1}
	comparison := recipe{bits: 32, give: (*maker).nearlyEqual}
	scalar := recipe{bits: 253}
	return map[string]recipe{
		"aliascheck_test":         {give: (*maker).bitsOfElement, spoil: "in"},
		"babyadd_tester":          {give: (*maker).twoPoints},
		"babycheck_test":          {give: (*maker).pointByCoordinates, spoil: "x"},
		"babypbk_test":            scalar,
		"binsub_test":             {bits: 16, spoil: "a"},
		"constants_test":          {give: (*maker).ninthRoundConstant, spoil: "in"},
		"eddsa_test":              {give: (*maker).pedersenSignature, spoil: "S"},
		"eddsamimc_test":          {give: signatureWith("mimc.circom", "MultiMiMC7(5, 91)", small(0)), spoil: "M"},
		"eddsaposeidon_test":      {give: signatureWith("poseidon.circom", "Poseidon(5)"), spoil: "M"},
		"edwards2montgomery":      {give: pointAs("in")},
		"escalarmul_min_test":     anyBits,
		"escalarmul_test":         scalar,
		"escalarmul_test_min":     anyBits,
		"escalarmulany_test":      {bits: 253, give: pointAs("p")},
		"escalarmulfix_test":      scalar,
		"escalarmulw4table":       {},
		"escalarmulw4table_test":  anyElements,
		"escalarmulw4table_test3": anyElements,
		"greatereqthan":           comparison,
		"greaterthan":             comparison,
		"isequal":                 comparison,
		"iszero":                  anyElements,
		"lesseqthan":              comparison,
		"lessthan":                comparison,
		"mimc_sponge_hash_test":   anyElements,
		"mimc_sponge_test":        anyElements,
		"mimc_test":               anyElements,
		"montgomery2edwards":      anyElements,
		"montgomeryadd":           anyElements,
		"montgomerydouble":        anyElements,
		"mux1_1":                  {bits: 1, spoil: "selector"},
		"mux2_1":                  {bits: 2, spoil: "selector"},
		"mux3_1":                  {bits: 3, spoil: "selector"},
		"mux4_1":                  {bits: 4, spoil: "selector"},
		"pedersen2_test":          scalar,
		"pedersen_test":           {bits: 250, spoil: "in"},
		"pointbits_loopback":      {give: pointAs("in"), spoil: "in"},
		"poseidon3_test":          anyElements,
		"poseidon6_test":          anyElements,
		"poseidonex_test":         anyElements,
		"sha256_2_test":           {bits: 216, spoil: "a"},
		"sha256_test448":          anyBits,
		"sha256_test512":          anyBits,
		"sign_test":               {give: (*maker).bitsOfElement},
		"smtprocessor10_test":     {give: (*maker).treeChange, spoil: "oldRoot"},
		"smtverifier10_test":      {give: (*maker).treeLookup, spoil: "root"},
		"sum_test":                {bits: 32, spoil: "a"},
	}
}

func testCircomlib(t *testing.T, peer *circompeer.Peer) {
	dir := testenv.NPM(t, "circomlib", "test", "circuits")
	var names []string
	for _, file := range must(os.ReadDir(dir)) {
		names = append(names, strings.TrimSuffix(file.Name(), ".circom"))
	}
	recipes := circomlibRecipes()
	require.ElementsMatch(t, names, slices.Collect(maps.Keys(recipes)))
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			requireAgreement(t, peer, circompeer.Program{Path: filepath.Join(dir, name+".circom")}, recipes[name])
		})
	}
}
