package project

// This file searches npm packages for an include that gives only the end of its path.

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/support/usertext"
)

// maxEntries bounds the files and folders that one program's searches look at. A node_modules can be huge.
const maxEntries = 200_000

// A packageIndex has the circom files of the packages that have been searched.
type packageIndex struct {
	// files has their paths within each package, by its folder.
	files   map[string][]string
	entries int
	// isIncomplete is set once a search has had to leave something out.
	isIncomplete bool
}

// A match is a file that an include would name if folder were among the IncludeDirs.
type match struct{ folder, identity string }

// filesNamed returns the files in some packages whose paths end in name.
func (l *loader) filesNamed(name string, packages []string) (matches []match) {
	ending := "/" + path.Clean(name)
	for _, root := range packages {
		for _, inside := range l.circomFilesIn(root) {
			folder, fits := strings.CutSuffix("/"+inside, ending)
			if !fits {
				continue
			}
			identity, err := l.system.Identify(l.system.Join(root, inside))
			isKnown := slices.ContainsFunc(matches, func(m match) bool { return m.identity == identity })
			if err == nil && !isKnown {
				matches = append(matches, match{folder: l.system.Join(root, folder), identity: identity})
			}
		}
	}
	return matches
}

// circomFilesIn returns those of a package, without those of the packages within it.
func (l *loader) circomFilesIn(root string) []string {
	index := &l.packages
	if found, isSearched := index.files[root]; isSearched {
		return found
	}
	var found []string
	folder, err := l.system.Folder(root)
	if err == nil {
		err = fs.WalkDir(folder, ".", func(inside string, entry fs.DirEntry, err error) error {
			index.entries++
			switch {
			case err != nil:
				return err
			case index.entries > maxEntries:
				return fs.ErrInvalid
			case entry.IsDir() && entry.Name() == nodeModules:
				return fs.SkipDir
			case !entry.IsDir() && path.Ext(inside) == ".circom":
				found = append(found, inside)
			}
			return l.ctx.Err()
		})
	}
	index.isIncomplete = index.isIncomplete || err != nil
	if index.files == nil {
		index.files = map[string][]string{}
	}
	index.files[root] = found
	return found
}

// installedPackages returns the folders of all packages that a file can see.
func (l *loader) installedPackages(f *file) (roots []string) {
	for _, modules := range l.moduleFolders(f) {
		for _, root := range l.foldersIn(modules) {
			if strings.HasPrefix(filepath.Base(root), "@") { // a scope, such as @zk-kit
				roots = append(roots, l.foldersIn(root)...)
			} else {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

// foldersIn leaves out hidden ones, and whatever cannot be read.
func (l *loader) foldersIn(parent string) (folders []string) {
	within, err := l.system.Folder(parent)
	if err != nil {
		return nil
	}
	entries, _ := fs.ReadDir(within, ".")
	for _, entry := range entries {
		folder := l.system.Join(parent, entry.Name())
		if !strings.HasPrefix(entry.Name(), ".") && l.system.IsFolder(folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// packageOf returns the folder of the installed package that a file belongs to.
func (l *loader) packageOf(f *file) (root string, isInstalled bool) {
	above := l.system.Above(f.identity)
	modules := slices.IndexFunc(above, func(folder string) bool { return filepath.Base(folder) == nodeModules })
	inside := modules - 1
	if inside >= 0 && strings.HasPrefix(filepath.Base(above[inside]), "@") {
		inside--
	}
	if inside < 0 {
		return "", false
	}
	return above[inside], true
}

// dependenciesOf returns the folders of the packages on which that of a file depends. areAll is false if the file is
// in no installed package, or if one of those is missing, which might have had the file that is looked for.
func (l *loader) dependenciesOf(f *file) (roots []string, areAll bool) {
	root, isInstalled := l.packageOf(f)
	if !isInstalled {
		return nil, false
	}
	names, err := l.readDependencies(l.system.Join(root, "package.json"))
	areAll = err == nil
	for _, name := range names {
		modules := l.moduleFolders(f)
		nearest := slices.IndexFunc(modules, func(folder string) bool {
			return fs.ValidPath(name) && l.system.IsFolder(l.system.Join(folder, name))
		})
		if nearest < 0 {
			areAll = false
			continue
		}
		roots = append(roots, l.system.Join(modules[nearest], name))
	}
	return roots, areAll
}

// readDependencies returns the names of the packages that a package.json needs.
func (l *loader) readDependencies(manifestPath string) ([]string, error) {
	data, err := l.system.Read(manifestPath, l.Limits.FileSize)
	if err != nil {
		return nil, err
	}
	text, err := usertext.Decode(manifestPath, data)
	if err != nil {
		return nil, err
	}
	var manifest struct{ Dependencies, PeerDependencies map[string]json.RawMessage }
	if err := json.Unmarshal(text, &manifest); err != nil {
		return nil, err
	}
	return slices.Concat(slices.Sorted(maps.Keys(manifest.Dependencies)),
		slices.Sorted(maps.Keys(manifest.PeerDependencies))), nil
}
