package plots

import (
	"fmt"
	"os"
	"strings"
	"unicode"

	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
)

// A Font shows the scripts that the built-in one lacks, such as Chinese.
type Font struct{ face *opentype.Font }

// LoadFont reads a TrueType or OpenType file, or the first font of a collection.
func LoadFont(path string) (*Font, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; give the path of a .ttf, .otf or .ttc file", err)
	}
	collection, err := opentype.ParseCollection(data)
	if err == nil {
		var face *opentype.Font
		if face, err = collection.Font(0); err == nil {
			return &Font{face}, nil
		}
	}
	return nil, fmt.Errorf("%s is not a font that can be used (%w); try Noto Sans CJK", path, err)
}

// SystemFont returns a font with wide coverage from where systems keep one, or nil.
func SystemFont() *Font {
	for _, path := range []string{
		"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
		"/usr/share/fonts/google-noto-cjk/NotoSansCJK-Regular.ttc",
		"/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
		"/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
		`C:\Windows\Fonts\msyh.ttc`,
	} {
		if f, err := LoadFont(path); err == nil {
			return f
		}
	}
	return nil
}

var (
	sans         = font.Font{Typeface: "Liberation", Variant: "Sans"}
	fallbackFont = font.Font{Typeface: "Fallback"}
)

// newFontCache is private to one painting, so that figures share no state.
func newFontCache(fallback *Font) *font.Cache {
	cache := font.NewCache(liberation.Collection())
	if fallback != nil {
		cache.Add(font.Collection{{Font: fallbackFont, Face: fallback.face}})
	}
	return cache
}

// spell replaces each character that a face lacks by its code point, which is
// better than a gap.
func spell(text string, face font.Face) string {
	var b strings.Builder
	for _, r := range text {
		if glyph, err := face.Face.GlyphIndex(nil, r); err != nil || glyph == 0 {
			fmt.Fprintf(&b, "[U+%04X]", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// oneLine keeps a user's line breaks and control characters out of a chart.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text)
}
