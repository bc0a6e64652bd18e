"""Small PDFs drawn line by line, for layouts and faults that the producers' samples lack."""

FONTS = {"roman": "Times-Roman", "bold": "Times-Bold", "mono": "Courier"}
PICTURE = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def text(words, top, left=72, size=11, font="roman"):
    """Draws a line `top` points below the page's upper edge."""
    return f"BT /{font} {size} Tf {left} {842 - top} Td ({words}) Tj ET\n"


def column(lines, top=100, **style):
    return "".join(text(line, top + 14 * index, **style) for index, line in enumerate(lines))


def pdf(*pages, producer="none", trailer=""):
    fonts = " ".join(
        f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} >>" for key, name in FONTS.items()
    )
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        f"<< /Producer ({producer}) >>",
    ]
    for page in pages:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents {len(objects) + 2} 0 R "
            f"/Resources << /Font << {fonts} >> >> >>"
        )
        objects.append(f"<< /Length {len(page)} >>\nstream\n{page}\nendstream")
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    ending = f"trailer\n<< /Size {size} /Root 1 0 R /Info 3 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n{table}{ending}".encode("latin-1")
