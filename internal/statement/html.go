package statement

import (
	"bytes"
	_ "embed"
	"fmt"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/ptoolkit/ptool/internal/statement/markup"
	"github.com/ptoolkit/ptool/internal/statement/mathml"
)

var (
	//go:embed page.css
	pageCSS string
	//go:embed article.css
	articleCSS string
)

// CSS returns the rules for what [Article] gives. They suit any background.
func CSS() string { return articleCSS + mathml.CSS }

const pageHead = `<!DOCTYPE html>
<html lang="%s" dir="%s">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>%s</title>
<style>
%s</style>
</head>
<body>
`

// HTML renders Markdown documents as one page, each with the samples before its
// Notes section or else at its end. Several make a booklet with contents.
func HTML(docs ...Document) ([]byte, error) {
	title := docs[0].heading()
	if len(docs) > 1 {
		title = bookletTitle(docs)
	}
	var page bytes.Buffer
	language := docs[0].language()
	fmt.Fprintf(&page, pageHead, escape(language), direction(language), escape(title), CSS()+pageCSS)
	if len(docs) > 1 {
		fmt.Fprintf(&page, "<nav>\n<h1>%s</h1>\n", escape(title))
		for i, doc := range docs {
			fmt.Fprintf(&page, "<p><a href=\"#problem-%d\">%s</a></p>\n", i+1, escape(doc.heading()))
		}
		page.WriteString("</nav>\n")
	}
	page.WriteString("<main>\n")
	for i, doc := range docs {
		if err := writeArticle(&page, fmt.Sprintf(` id="problem-%d"`, i+1), doc); err != nil {
			return nil, err
		}
	}
	page.WriteString("</main>\n</body>\n</html>\n")
	return page.Bytes(), nil
}

// Article renders a Markdown document as a part of another page.
func Article(doc Document) ([]byte, error) {
	var article bytes.Buffer
	err := writeArticle(&article, "", doc)
	return article.Bytes(), err
}

func writeArticle(page *bytes.Buffer, attributes string, doc Document) error {
	fmt.Fprintf(page, "<article%s lang=\"%s\" dir=\"%s\">\n", attributes, escape(doc.language()), direction(doc.language()))
	err := writeProblem(page, doc)
	page.WriteString("</article>\n")
	return err
}

func writeProblem(page *bytes.Buffer, doc Document) error {
	switch FormatOf(doc.Path) {
	case FormatMarkdown:
	case FormatTeX:
		return fmt.Errorf("%s is LaTeX, which ptool cannot turn into HTML; use --format pdf", doc.Path)
	default:
		return fmt.Errorf("%s: %w", doc.Path, ErrNotConvertible)
	}
	tree, err := markup.Parse(doc.Path, doc.Constants)
	if err != nil {
		return err
	}
	w := wordsFor(doc.language())
	fmt.Fprintf(page, "<header>\n<h1>%s</h1>\n", escape(doc.heading()))
	writeLimits(page, doc, w)
	page.WriteString("</header>\n")
	body := newBodyRenderer(tree)
	for block := tree.Root.FirstChild(); block != nil; block = block.NextSibling() {
		if block.Kind() == ast.KindHeading && w.isNotes(tree.PlainText(block)) {
			writeSamples(page, doc, w)
			doc.Samples = nil
		}
		if err := body.Render(page, tree.Source, block); err != nil {
			return err
		}
	}
	writeSamples(page, doc, w)
	if doc.Source != "" {
		fmt.Fprintf(page, "<footer>%s: %s</footer>\n", w.source, escape(doc.Source))
	}
	return nil
}

func escape(text string) string { return html.EscapeString(strings.ToValidUTF8(text, "\uFFFD")) }

// preformatted starts with the line end that browsers drop, so that a blank
// first line of the text is kept.
func preformatted(text string) string { return "<pre>\n" + escape(text) + "</pre>" }

func writeLimits(page *bytes.Buffer, doc Document, w words) {
	const limit = "<p>%s: <b dir=\"ltr\">%s</b></p>\n"
	if doc.Time > 0 {
		fmt.Fprintf(page, limit, w.timeLimit, seconds(doc.Time)+" s")
	}
	if doc.Memory > 0 {
		fmt.Fprintf(page, limit, w.memoryLimit, memory(doc.Memory))
	}
}

func writeSamples(page *bytes.Buffer, doc Document, w words) {
	const half = "<div><h3>%s%s</h3>%s</div>\n"
	for i, sample := range doc.Samples {
		number := sampleNumber(doc, i)
		if sample.Dialogue != nil {
			writeDialogue(page, sample.Dialogue, dialogueWordsFor(doc.language()), number)
			continue
		}
		page.WriteString("<section class=\"sample\">\n")
		fmt.Fprintf(page, half, w.sampleInput, number, preformatted(sample.Input))
		fmt.Fprintf(page, half, w.sampleOutput, number, preformatted(sample.Output))
		page.WriteString("</section>\n")
	}
}

func writeDialogue(page *bytes.Buffer, passes []Pass, w dialogueWords, number string) {
	for i, pass := range passes {
		fmt.Fprintf(page, "<h3>%s</h3>\n<table class=\"dialogue\">\n<tr><th>%s</th><th>%s</th></tr>\n", w.heading(number, i, len(passes)), w.read, w.write)
		for _, turn := range pass {
			row := "<tr><td>%s</td><td></td></tr>\n"
			if turn.Written {
				row = "<tr><td></td><td>%s</td></tr>\n"
			}
			fmt.Fprintf(page, row, preformatted(turn.Text))
		}
		page.WriteString("</table>\n")
	}
}
