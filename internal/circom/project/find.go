package project

// This file finds the file that an include names.

import (
	"cmp"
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
	at := location{path: name, identity: name, home: name}
	folder, base := filepath.Split(name)
	if realFolder, err := l.system.Identify(cmp.Or(folder, ".")); err == nil {
		at.home = l.system.Join(realFolder, base)
		at.identity = at.home
	}
	if identity, err := l.system.Identify(name); err == nil {
		at.identity = identity
	}
	return at
}

// locateIncluded returns the location of a file that has been found at a path.
func (l *loader) locateIncluded(path, identity string) location {
	tidy := l.system.Join(path)
	if tidyIdentity, _ := l.system.Identify(tidy); tidyIdentity != identity {
		tidy = identity
	}
	return location{path: l.shortPath(tidy), identity: identity, home: identity}
}

// candidates returns the paths of the first two steps that the package's comment lists.
//
// On disk they are not cleaned. "link/../a.circom" is beside what the link points to, and "a.circom" is another file.
func (l *loader) candidates(name string, from *file) (paths []string, _ error) {
	folders := slices.Concat(l.IncludeDirs, l.moduleFolders(from))
	if l.FS != nil || filepath.IsAbs(name) {
		return l.system.Candidates(name, from.home, folders)
	}
	for _, folder := range slices.Insert(folders, 0, filepath.Dir(from.home)) {
		paths = append(paths, cmp.Or(folder, ".")+string(filepath.Separator)+name)
	}
	return paths, nil
}

// find goes through the steps that the package's comment lists.
func (l *loader) find(name string, from *file) (location, error) {
	paths, err := l.candidates(name, from)
	if err != nil {
		return location{}, err
	}
	for _, path := range paths {
		identity, exists, err := l.identifyFile(path)
		if err != nil {
			return location{}, err
		}
		if exists {
			return l.locateIncluded(path, identity), nil
		}
	}
	dependencies, areAll := l.dependenciesOf(from)
	inDependencies := l.filesNamed(name, dependencies)
	if len(inDependencies) == 1 && areAll && !l.packages.isIncomplete {
		identity := inDependencies[0].identity
		return l.locateIncluded(identity, identity), nil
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
	return fmt.Errorf("%w%s", l.system.Absent(name, l.shortPath(from.home), l.IncludeDirs), adviceForPath(name))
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
