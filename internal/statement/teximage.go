package statement

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"image"
	_ "image/gif"  // TeX cannot read it, so it becomes PNG
	_ "image/jpeg" // for an image's size
	"image/png"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/util"

	"github.com/ptoolkit/ptool/internal/statement/markup"
)

func (w *texWriter) image(n *markup.Image) string {
	size, format, err := image.DecodeConfig(bytes.NewReader(n.Data))
	if err != nil || format == "gif" && size.Width*size.Height > 1<<24 {
		w.fail(n, "LaTeX cannot show the image %.80q; save it as PNG or JPEG", n.Name)
		return ""
	}
	data, extension := n.Data, ".png"
	switch format {
	case "jpeg":
		extension = ".jpg"
	case "gif":
		if data, err = asPNG(data); err != nil {
			w.fail(n, "the image %.80q is damaged: %v", n.Name, err)
		}
	}
	name := w.files.add(strings.TrimSuffix(n.Name, path.Ext(n.Name))+extension, data)
	// A browser's 96 pixels to the inch, within 15 by 18 cm.
	width := min(float64(size.Width)*2.54/96, 15, 18*float64(size.Width)/float64(max(size.Height, 1)))
	if w.dialect == kattisTeX {
		return fmt.Sprintf(`\includegraphics[width=%.3f\textwidth]{%s}`, width/16.5, name)
	}
	return fmt.Sprintf(`\includegraphics[width=%.2fcm]{%s}`, width, name)
}

func asPNG(data []byte) ([]byte, error) {
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = png.Encode(&out, picture)
	return out.Bytes(), err
}

// add stores a file under a flat name that TeX and every judge can take.
func (f Files) add(name string, data []byte) string {
	extension := path.Ext(name)
	stem := strings.Map(func(c rune) rune {
		if c < 128 && (util.IsAlphaNumeric(byte(c)) || c == '-' || c == '_') {
			return c
		}
		return '-'
	}, strings.TrimSuffix(path.Base(name), extension))
	stem = cmp.Or(strings.TrimLeft(stem, "-_"), "image")
	name = stem + extension
	for n := 2; f[name] != nil && !bytes.Equal(f[name], data); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	f[name] = data
	return name
}

// folderName depends on the contents, so that writing the folder replaces
// nobody's images.
func (f Files) folderName() string {
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(digest, "%q %x\n", name, sha256.Sum256(f[name]))
	}
	return fmt.Sprintf("images-%x", digest.Sum(nil)[:4])
}
