package main

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestPictures holds the manual's pictures to what their commands draw today. With -update it redraws them.
func TestPictures(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws many charts")
	}
	for picture, c := range map[string]struct{ line, chart string }{
		"surface.png": {"sweep sessions", "surface.png"},
		"compare.png": {"compare terasort join aggregation", "surfaces.png"},
		"paper.png": {
			"sweep report --model report --grid pSortMB=4:110 --grid pSortFactor=2:40 --show numMergePasses",
			"surface-numMergePasses.png",
		},
	} {
		dir, path := t.TempDir(), filepath.Join("../../docs/images", picture)
		spillway(t, c.line, "--out", dir)
		drawn := read(t, filepath.Join(dir, c.chart))
		if *update {
			if err := os.WriteFile(path, []byte(drawn), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if !looksTheSame(decodePNG(t, drawn), decodePNG(t, read(t, path))) {
			t.Errorf("%s is not what `spillway %s` draws; run with -update", path, c.line)
		}
	}
}

func decodePNG(t *testing.T, data string) image.Image {
	t.Helper()
	img, err := png.Decode(strings.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// looksTheSame allows for the shades in which processors round differently.
func looksTheSame(a, b image.Image) bool {
	const shade = 16 << 8
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			_, first, _, _ := a.At(x, y).RGBA()
			if _, second, _, _ := b.At(x, y).RGBA(); max(first, second)-min(first, second) > shade {
				return false
			}
		}
	}
	return a.Bounds() == b.Bounds()
}
