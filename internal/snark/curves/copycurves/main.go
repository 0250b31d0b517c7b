// Command copycurves writes the files of package curves for the other curves from those for BN254. "go generate"
// runs it in that package's folder.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	files, err := copies(".")
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// copies returns the text of each copy by its name. folder holds the originals.
func copies(folder string) (map[string]string, error) {
	// The curves are spelled as in gnark's import paths.
	curvesOfOriginal := map[string][]string{
		"bn254.go":      {"bls12-381", "bls12-377", "bw6-761"},
		"bn254_ptau.go": {"bls12-381"},
		"bn254_zkey.go": {"bls12-381"},
	}
	files := map[string]string{}
	for original, curves := range curvesOfOriginal {
		text, err := os.ReadFile(filepath.Join(folder, original))
		if err != nil {
			return nil, err
		}
		notice := fmt.Sprintf("// Code generated from %s by copycurves. DO NOT EDIT.\n\n", original)
		for _, curve := range curves {
			inNames := strings.ReplaceAll(curve, "-", "")
			rename := strings.NewReplacer("/bn254", "/"+curve, "bn254", inNames)
			files[rename.Replace(original)] = notice + rename.Replace(string(text))
		}
	}
	return files, nil
}
