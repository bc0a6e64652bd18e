import pytest

from gistline.core.summary import GeneratedSentence, Location, Passage, Summary
from gistline.render.reading import Reading
from gistline.text.document import Document


@pytest.fixture(scope="session")
def generated_reading():
    """A model's summary of two pages: one faithful sentence, and one with an invented name."""
    text = "The ferry runs every hour.\n\nTickets cost four pounds.\n\nDogs travel free."
    document = Document(text, source="ferry.pdf", anchors=[(0, Location(page=1)), (28, Location(page=2))])
    hourly = Passage(text[:26], 0, 26, 1.0, "ferry.pdf", Location(page=1))
    tickets = Passage(text[28:53], 28, 53, 0.5, "ferry.pdf", Location(page=2))
    sentences = (
        GeneratedSentence("The ferry is hourly.", (hourly,)),
        GeneratedSentence("Smith sells tickets.", (tickets,), ('the source lacks "Smith"',)),
    )
    lines = "\n".join(sentence.text for sentence in sentences)
    return Reading(
        Summary(lines, (hourly, tickets), "lead", "en", ("ferry",), "tiny", sentences, 0.75), [document]
    )
