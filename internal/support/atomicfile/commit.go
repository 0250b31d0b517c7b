package atomicfile

import (
	"context"
	"errors"
	"os"
	"slices"
)

// commit gives the staged files their real names.
func commit(ctx context.Context, files []stagedFile) error {
	// One rename is atomic by itself. Several are not, and neither is checking that a name is free and then taking it.
	if len(files) > 1 || (len(files) == 1 && files[0].MustBeNew) {
		unlock, err := lockFolders(ctx, foldersOf(files))
		if err != nil {
			return err
		}
		defer unlock()
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, file := range files {
		// Another process may have put something there while the contents were written.
		if _, err := findTarget(file.File); err != nil {
			return file.explain(err)
		}
	}
	var done renames
	setAside, err := done.swapIn(files)
	if err != nil {
		return errors.Join(err, done.undo())
	}
	for _, path := range setAside {
		os.Remove(path)
	}
	for _, folder := range foldersOf(files) {
		SyncFolder(folder)
	}
	return nil
}

// foldersOf returns the folders of the files, sorted and each once.
func foldersOf(files []stagedFile) []string {
	var folders []string
	for _, file := range files {
		folders = append(folders, file.folder())
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// SyncFolder makes the names in a folder outlast a loss of power, on the systems that can.
func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

// renames records the renames that were made, in order.
type renames []rename

type rename struct{ from, to string }

// swapIn renames the staged files, and returns where it put the old ones. All old files of a set leave
// before the first new one comes. So they can be put back if a rename fails, and even a kill cannot
// leave an old file beside a new one.
func (r *renames) swapIn(files []stagedFile) (setAside []string, err error) {
	for _, file := range files {
		if len(files) == 1 || isMissing(file.resolved) {
			continue
		}
		aside := temporaryName(file.folder())
		if err := r.rename(file.resolved, aside); err != nil {
			return nil, file.explain(err)
		}
		setAside = append(setAside, aside)
	}
	for _, file := range files {
		if err := r.rename(file.temporary, file.resolved); err != nil {
			return nil, file.explain(err)
		}
	}
	return setAside, nil
}

func (r *renames) rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	*r = append(*r, rename{from: from, to: to})
	return nil
}

// undo takes the renames back, the last one first.
func (r *renames) undo() error {
	var err error
	for _, made := range slices.Backward(*r) {
		err = errors.Join(err, os.Rename(made.to, made.from))
	}
	return err
}
