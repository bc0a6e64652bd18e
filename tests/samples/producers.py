"""An article typeset by LibreOffice, Chromium and pdfLaTeX. Run it to make this folder's files again:

    PYTHONPATH=tests python -m samples.producers

On Debian it needs libreoffice-writer, chromium, texlive-latex-recommended, latex-cjk-chinese,
latex-cjk-chinese-arphic-gbsn00lp, fonts-liberation and fonts-wqy-zenhei.
"""

import os
import re
import subprocess
import tempfile
from html import escape
from pathlib import Path

from samples.prose import ARTICLES
from samples.writers import html_body

SMALL_PAGE = (14.8, 13)  # cm; so that many sentences cross a page

OPEN_DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document {namespaces} office:version="1.2"
 office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
<style:style style:name="Standard" style:family="paragraph">
 <style:paragraph-properties fo:margin-bottom="0.2cm" fo:text-align="justify"/>
 <style:text-properties fo:font-family="Liberation Serif" style:font-family-asian="WenQuanYi Zen Hei"
  fo:font-size="11pt" style:font-size-asian="11pt" style:language-asian="zh" style:country-asian="CN"/>
</style:style>
<style:style style:name="Heading_20_1" style:display-name="Heading 1" style:family="paragraph"
  style:parent-style-name="Standard" style:default-outline-level="1">
 <style:paragraph-properties fo:keep-with-next="always" fo:margin-top="0.3cm"/>
 <style:text-properties fo:font-size="14pt" style:font-size-asian="14pt" fo:font-weight="bold"/>
</style:style>
<style:style style:name="Footnote" style:family="paragraph" style:parent-style-name="Standard">
 <style:text-properties fo:font-size="9pt" style:font-size-asian="9pt"/>
</style:style>
<style:style style:name="Preformatted_20_Text" style:display-name="Preformatted Text"
  style:family="paragraph">
 <style:text-properties fo:font-family="Liberation Mono" fo:font-size="10pt"/>
</style:style>
</office:styles>
<office:automatic-styles><style:page-layout style:name="page">
 <style:page-layout-properties fo:page-width="{width}cm" fo:page-height="{height}cm" fo:margin="1.5cm"/>
 <style:header-style><style:header-footer-properties fo:margin-bottom="0.3cm"/></style:header-style>
 <style:footer-style><style:header-footer-properties fo:margin-top="0.3cm"/></style:footer-style>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page">
 <style:header><text:p text:style-name="Standard">{head}</text:p></style:header>
 <style:footer>
  <text:p text:style-name="Standard"><text:page-number text:select-page="current"/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""
NAMESPACES = {name: name for name in ("office", "style", "text", "table")} | {"fo": "xsl-fo-compatible"}

LATEX = r"""\documentclass[twocolumn]{article}
\usepackage[paperwidth=%(width)scm,paperheight=%(height)scm,margin=1.8cm]{geometry}
%(fonts)s\usepackage{CJKutf8}\pagestyle{myheadings}\sloppy
\begin{document}%(begin)s\markright{%(head)s}
%(body)s
\clearpage%(end)s\end{document}"""


def libreoffice(article, page=SMALL_PAGE, form="pdf"):
    def paragraph(text, style="Standard"):
        return f'<text:p text:style-name="{style}">{text}</text:p>'

    body = []
    for kind, content in article.parts():
        if kind == "noted":
            before, note, after = map(escape, content)
            note = f"<text:note-citation/><text:note-body>{paragraph(note, 'Footnote')}</text:note-body>"
            body.append(paragraph(f'{before}<text:note text:note-class="footnote">{note}</text:note>{after}'))
        elif kind == "table":
            rows = (
                "".join(f"<table:table-cell>{paragraph(cell)}</table:table-cell>" for cell in row)
                for row in content[1]
            )
            columns = "<table:table-column/>" * len(content[1][0])
            rows = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
            body += [paragraph(content[0]), f"<table:table>{columns}{rows}</table:table>"]
        elif kind == "code":
            body += [paragraph(line, "Preformatted_20_Text") for line in content]
        elif kind == "paragraph":
            body.append(paragraph(escape(content)))
        else:
            body.append(f'<text:h text:style-name="Heading_20_1" text:outline-level="1">{content}</text:h>')
    namespaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in NAMESPACES.items()
    )
    source = OPEN_DOCUMENT.format(
        namespaces=namespaces, width=page[0], height=page[1], head=article.running_head, body="\n".join(body)
    )
    return _run(["soffice", "--headless", "--convert-to", form, "a.fodt"], "a.fodt", source, f"a.{form}")


def chromium(article, page=SMALL_PAGE, style=""):
    source = f"""<!DOCTYPE html><meta charset="utf-8"><title>{article.title}</title><style>
    @page {{ size: {page[0]}cm {page[1]}cm; margin: 2cm;
      @top-center {{ content: "{article.running_head}" }}
      @bottom-right {{ content: counter(page) " / " counter(pages) }} }}
    html {{ font: 14px/1.5 "Liberation Sans", "WenQuanYi Zen Hei" }} pre {{ font-family: "Liberation Mono" }}
    td {{ padding: 2px 12px }} .footnotes {{ font-size: 80% }} {style}</style>{html_body(article)}"""
    offline = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    command = [
        "chromium",
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--user-data-dir=profile",
        *offline,
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")
    return _run(
        [*command, "--no-pdf-header-footer", "--print-to-pdf=a.pdf", "a.html"], "a.html", source, "a.pdf"
    )


def latex(article, page=(17, 11), fonts=""):
    def tex(text):
        return re.sub(r"[&%$#_{}]", r"\\\g<0>", text)

    # Without \leavevmode, a page that ends as CJKutf8 changes font gets a wrong character map.
    body = []
    for kind, content in article.parts():
        if kind == "noted":
            body.append(r"\leavevmode {}\footnote{{{}}}{}".format(*map(tex, content)))
        elif kind == "table":
            rows = r" \\ ".join(" & ".join(row) for row in content[1])
            body.append(
                rf"\begin{{table}}[t]\small {content[0]}\par"
                rf"\begin{{tabular}}{{lrrl}}{rows}\end{{tabular}}\end{{table}}"
            )
        elif kind == "code":
            body.append("\n".join([r"{\small\begin{verbatim}", *content, r"\end{verbatim}}"]))
        else:
            forms = {"title": r"\twocolumn[\centering\LARGE %s\bigskip]", "heading": r"\section*{%s}"}
            body.append(forms.get(kind, r"\leavevmode %s") % tex(content))
    begin, end = (r"\begin{CJK*}{UTF8}{gbsn}", r"\end{CJK*}") if article.language == "zh" else ("", "")
    values = {"width": page[0], "height": page[1], "fonts": fonts, "begin": begin, "end": end}
    source = LATEX % (values | {"head": article.running_head, "body": "\n\n".join(body)})
    return _run(["pdflatex", "-interaction=batchmode", "a.tex"], "a.tex", source, "a.pdf")


def _run(command, name, source, result):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(source, encoding="utf-8")
        subprocess.run(command, cwd=folder, capture_output=True, check=False)
        return Path(folder, result).read_bytes()


if __name__ == "__main__":
    for language, article in ARTICLES.items():
        for producer in (libreoffice, chromium, latex):
            Path(__file__).with_name(f"{producer.__name__}-{language}.pdf").write_bytes(producer(article))
        for form in ("docx", "epub"):
            Path(__file__).with_name(f"libreoffice-{language}.{form}").write_bytes(
                libreoffice(article, form=form)
            )
