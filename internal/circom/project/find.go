package project

// This file finds the file that an include names.

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/llzkc/llzkc/internal/support/option"
)

const nodeModules = "node_modules"

// locateFirst returns the location of the first file. Its text may come from elsewhere, such as a pipe. It then counts
// as a file in the folder that its name has.
func (l *loader) locateFirst(name string) location {
	identity, err := l.system.Identify(name)
	if err == nil {
		return location{path: name, identity: identity}
	}
	folder, err := l.system.Identify(l.system.Join(name, ".."))
	if err != nil {
		return location{path: name, identity: name}
	}
	return location{path: name, identity: l.system.Join(folder, filepath.Base(name))}
}

// find goes through the steps that the package's comment lists.
func (l *loader) find(name string, from *file) (location, error) {
	// A file that is reached through a link has its neighbors where it really is.
	paths, err := l.system.Candidates(name, from.identity, slices.Concat(l.IncludeDirs, l.moduleFolders(from)))
	if err != nil {
		return location{}, err
	}
	for _, path := range paths {
		identity, exists, err := l.identifyFile(path)
		if err != nil {
			return location{}, err
		}
		if exists {
			return location{path: l.shortPath(path), identity: identity}, nil
		}
	}
	dependencies, areAll := l.dependenciesOf(from)
	inDependencies := l.filesNamed(name, dependencies)
	if len(inDependencies) == 1 && areAll && !l.packages.isIncomplete {
		identity := inDependencies[0].identity
		return location{path: l.shortPath(identity), identity: identity}, nil
	}
	return location{}, l.absent(name, from, inDependencies)
}

// identifyFile passes over a folder, as circom does.
func (l *loader) identifyFile(path string) (identity string, exists bool, _ error) {
	identity, err := l.system.Identify(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return "", false, nil
	}
	return identity, err == nil && !l.system.IsFolder(path), err
}

// moduleFolders returns the node_modules folders above a file, and then those above the first file.
func (l *loader) moduleFolders(f *file) []string {
	if f.moduleFolders == nil {
		f.moduleFolders = []string{}
		for _, above := range slices.Concat(l.system.Above(f.identity), l.system.Above(l.files[0].identity)) {
			folder := l.system.Join(above, nodeModules)
			if !slices.Contains(f.moduleFolders, folder) && l.system.IsFolder(folder) {
				f.moduleFolders = append(f.moduleFolders, folder)
			}
		}
	}
	return f.moduleFolders
}

// shortPath returns the path by which messages know a file or a folder. On disk, it is absolute only if that of the
// first file is.
func (l *loader) shortPath(path string) string {
	if l.FS != nil || filepath.IsAbs(l.files[0].path) {
		return path
	}
	here, err := l.system.Identify(".")
	if err != nil {
		return path
	}
	relative, err := filepath.Rel(here, path)
	if err != nil {
		return path
	}
	return relative
}

// absent explains that an include is nowhere. inDependencies has the files of its name that the third step found.
func (l *loader) absent(name string, from *file, inDependencies []match) error {
	matches := inDependencies
	if len(matches) == 0 {
		matches = l.filesNamed(name, l.installedPackages(from))
	}
	const mostShown = 4
	var choices []string
	for _, m := range matches[:min(len(matches), mostShown)] {
		choices = append(choices, fmt.Sprintf("%s %s", option.IncludeDirs, l.shortPath(m.folder)))
	}
	switch {
	case len(matches) == 1:
		return fmt.Errorf("it is not beside this file, but an installed package has it; if you mean that one, give %s",
			choices[0])
	case len(matches) > 1:
		return fmt.Errorf("it is not beside this file, and installed packages have %d files of that name; "+
			"choose one with %s", len(matches), strings.Join(choices, " or "))
	}
	return fmt.Errorf("%w%s", l.system.Absent(name, from.path, l.IncludeDirs), adviceForPath(name))
}

// adviceForPath guesses what is wrong with the path of a file that is nowhere.
func adviceForPath(name string) string {
	switch {
	case strings.Contains(name, `\`):
		return "; note that the parts of a path are separated by /"
	case !strings.HasSuffix(name, ".circom"):
		return "; note that the name needs its extension, such as .circom"
	case strings.Contains(name, "/") && !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "/"),
		strings.Contains(name, nodeModules):
		return ", or run npm install if it belongs to a package"
	}
	return ""
}
