package generator

// This file keeps machine code on disk.
//
// wazero reads and writes the files, and replaces them atomically. But it trusts parts of them unchecked, so that one
// changed byte can crash the process. Each of its files therefore gets a seal: a second file with a checksum of all of
// it. A file that does not fit its seal is removed before wazero can see it. Each generator has a folder of its own,
// so only its files need checking.

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
)

const (
	folderPrefix = "generator-"
	sealSuffix   = ".seal"
	// cacheLifetime is how long the folder of a generator stays after its last use.
	cacheLifetime = 30 * 24 * time.Hour
)

// compileWithCache returns nil if there is no cache, or if anything goes wrong. Compiling without it then tells whether
// the module is to blame.
func compileWithCache(code []byte, opts Options) *program {
	if opts.CacheDir == "" {
		return nil
	}
	digest := sha256.Sum256(code)
	folder := filepath.Join(opts.CacheDir, folderPrefix+hex.EncodeToString(digest[:]))
	if !makePrivate(opts.CacheDir) || !makePrivate(folder) {
		return nil
	}
	sealed, err := removeUnsealed(folder)
	if err != nil {
		return nil
	}
	cache, err := wazero.NewCompilationCacheWithDir(folder)
	if err != nil {
		return nil
	}
	p, err := compile(code, opts.Limits, cache)
	if err != nil {
		return nil
	}
	// From here on, a failure costs a later process some time and no more.
	_ = os.Chtimes(folder, time.Time{}, time.Now())
	if sealNew(folder, sealed) {
		removeUnused(opts.CacheDir)
	}
	return p
}

// makePrivate makes a folder if need be, and reports whether only the user can change what it holds.
func makePrivate(folder string) bool {
	if os.MkdirAll(folder, 0o700) != nil {
		return false
	}
	info, err := os.Stat(folder)
	return err == nil && isPrivate(info)
}

// codeFiles lists wazero's files in a generator's folder. They are named by a digest, in a folder for each version.
func codeFiles(folder string) (paths []string, err error) {
	found, err := fs.Glob(os.DirFS(folder), "*/"+strings.Repeat("?", 2*sha256.Size))
	for _, path := range found {
		paths = append(paths, filepath.Join(folder, path))
	}
	return paths, err
}

// removeUnsealed removes the files that do not fit their seals, and returns the others. It may remove one that another
// process is about to seal, which is then compiled once more.
func removeUnsealed(folder string) (sealed map[string]bool, err error) {
	paths, err := codeFiles(folder)
	if err != nil {
		return nil, err
	}
	sealed = map[string]bool{}
	for _, path := range paths {
		if fitsSeal(path) {
			sealed[path] = true
		} else if err := os.RemoveAll(path); err != nil {
			return nil, err
		}
	}
	return sealed, nil
}

func fitsSeal(path string) bool {
	stored, err := os.ReadFile(path + sealSuffix)
	if err != nil {
		return false
	}
	seal, err := sealOf(path)
	return err == nil && seal == string(stored)
}

// sealOf returns the size and the checksum of a file. The folder keeps out forgeries, so this is only against damage.
func sealOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	checksum := crc32.NewIEEE()
	size, err := io.Copy(checksum, file)
	return fmt.Sprintf("%d %08x\n", size, checksum.Sum32()), err
}

// sealNew seals the files that wazero has just written, and reports whether there are any.
func sealNew(folder string, sealed map[string]bool) (found bool) {
	paths, _ := codeFiles(folder)
	for _, path := range paths {
		if sealed[path] {
			continue
		}
		found = true
		if seal, err := sealOf(path); err == nil {
			_ = os.WriteFile(path+sealSuffix, []byte(seal), 0o600)
		}
	}
	return found
}

// removeUnused keeps the cache from growing for ever.
func removeUnused(cacheDir string) {
	entries, _ := os.ReadDir(cacheDir)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && isGeneratorFolder(info) && time.Since(info.ModTime()) > cacheLifetime {
			_ = os.RemoveAll(filepath.Join(cacheDir, entry.Name()))
		}
	}
}

// isGeneratorFolder tells what llzkc has made from what else the user keeps in the same folder.
func isGeneratorFolder(info fs.FileInfo) bool {
	name, hasPrefix := strings.CutPrefix(info.Name(), folderPrefix)
	digest, err := hex.DecodeString(name)
	return info.IsDir() && hasPrefix && err == nil && len(digest) == sha256.Size
}
