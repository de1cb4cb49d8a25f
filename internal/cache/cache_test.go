package cache

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func open(t *testing.T, dir string) *Cache {
	t.Helper()
	c, err := Open(t.Context(), dir)
	must(t, err)
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKeysKeepTheBordersOfTheirParts(t *testing.T) {
	if Key("ab", "c") == Key("a", "bc") || Key("a") == Key("a", "") {
		t.Error("different lists share a key")
	}
}

func TestDamageAtAnyByteLosesRowsButNeverChangesOne(t *testing.T) {
	dir := t.TempDir()
	c := open(t, dir)
	for i := range 3 {
		c.Table(Key("t")).Put(Key(fmt.Sprint(i)), 100+i)
	}
	path := c.Table(Key("t")).path
	c.Close(DefaultLimit)
	whole, err := os.ReadFile(path)
	must(t, err)
	for at := range whole {
		flipped := bytes.Clone(whole)
		flipped[at] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:at]} {
			must(t, os.WriteFile(path, damaged, 0o600))
			c = open(t, dir)
			c.Table(Key("t")).Put(Key("3"), 103)
			c.Close(DefaultLimit)
			c = open(t, dir)
			for i := range 4 {
				var value int
				if hit := c.Table(Key("t")).Get(Key(fmt.Sprint(i)), &value); hit && value != 100+i || !hit && i == 3 {
					t.Fatalf("damage at byte %d: row %d = %d, hit = %v", at, i, value, hit)
				}
			}
			c.Close(DefaultLimit)
		}
	}
}

func TestTwoProcessesShareATableAndFillAFolderOnce(t *testing.T) {
	dir := t.TempDir()
	fills := make(chan bool, 2)
	var group sync.WaitGroup
	for writer := range 2 {
		c := open(t, dir)
		group.Go(func() {
			defer c.Close(DefaultLimit)
			for i := range 500 {
				c.Table(Key("t")).Put(Key(fmt.Sprint(writer, i)), i)
			}
			if _, err := c.Folder(t.Context(), Key("f"), func(string) error { fills <- true; return nil }); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	c := open(t, dir)
	defer c.Close(DefaultLimit)
	c.Table(Key("t")).Get(Key(), nil)
	if rows := len(c.Table(Key("t")).rows); rows != 1000 || len(fills) != 1 {
		t.Errorf("%d rows and %d fills, want 1000 and 1", rows, len(fills))
	}
}

func TestADamagedOrUnfinishedFolderIsFilledAgain(t *testing.T) {
	c := open(t, t.TempDir())
	defer c.Close(DefaultLimit)
	fills := 0
	fill := func(dir string) error { fills++; return os.WriteFile(filepath.Join(dir, "a"), []byte("good"), 0o600) }
	if _, err := c.Folder(t.Context(), Key("f"), func(dir string) error { return errors.Join(fill(dir), errors.New("cut off")) }); err == nil {
		t.Fatal("a failed fill succeeded")
	}
	for _, step := range []struct {
		content string
		fills   int
	}{{"good", 2}, {"evil", 2}, {"good", 3}} {
		dir, err := c.Folder(t.Context(), Key("f"), fill)
		must(t, err)
		if fills != step.fills {
			t.Fatalf("%d fills, want %d", fills, step.fills)
		}
		must(t, os.WriteFile(filepath.Join(dir, "a"), []byte(step.content), 0o600))
	}
}

func keep(t *testing.T, c *Cache, fill byte) (Blob, string) {
	t.Helper()
	dir, err := c.TempDir()
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "out"), bytes.Repeat([]byte{fill}, 100_000), 0o600))
	blob, path, err := c.Keep(filepath.Join(dir, "out"))
	must(t, err)
	return blob, path
}

// The size and the modification time stay, as after `cp -p`.
func TestAChangeIsSeenDespiteARememberedDigest(t *testing.T) {
	c := open(t, t.TempDir())
	defer c.Close(DefaultLimit)
	blob, path := keep(t, c, 'a')
	info, err := os.Stat(path)
	must(t, err)
	time.Sleep(60 * time.Millisecond)
	if _, ok := c.Locate(blob, ""); !ok {
		t.Fatal("a fresh blob is missing")
	}
	must(t, os.WriteFile(path, bytes.Repeat([]byte{'b'}, 100_000), 0o600))
	must(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
	if _, ok := c.Locate(blob, ""); ok {
		t.Error("a changed blob is still a hit")
	}
}

func TestTrimmingDropsTheOldestAndWaitsForOtherProcesses(t *testing.T) {
	dir := t.TempDir()
	c, other := open(t, dir), open(t, dir)
	_, old := keep(t, c, 'a')
	must(t, os.Chtimes(old, time.Time{}, time.Now().Add(-48*time.Hour)))
	_, recent := keep(t, other, 'b')
	c.Close(150_000)
	if _, err := os.Stat(old); err != nil {
		t.Fatal("trimmed while another process had the cache open")
	}
	other.Close(150_000)
	_, oldErr := os.Stat(old)
	if _, recentErr := os.Stat(recent); oldErr == nil || recentErr != nil {
		t.Errorf("after trimming: old %v, recent %v", oldErr, recentErr)
	}
}

func TestReplacedRowsDoNotPileUp(t *testing.T) {
	dir := t.TempDir()
	for round := range 3 {
		c := open(t, dir)
		table := c.Table(Key("t"))
		var last int
		if hit := table.Get(Key("row"), &last); round > 0 && (!hit || last != 500*round-1) {
			t.Fatalf("round %d: row = %d, hit = %v", round, last, hit)
		}
		if log, _ := os.ReadFile(table.path); len(log) > 100 {
			t.Errorf("round %d: one row takes %d bytes", round, len(log))
		}
		for i := range 500 {
			table.Put(Key("row"), 500*round+i)
		}
		c.Close(DefaultLimit)
	}
}
