from gistline.core.options import Options
from gistline.server.documents import Parsed, Text, Upload
from gistline.server.jobs import Summarize, run_jobs
from gistline.text.document import Document


class Faulty(Text):
    def open(self, language):
        raise KeyError(self.text)


def test_a_failure_spoils_no_other_job_of_its_batch_and_logs_no_text(caplog):
    private = "A private matter."
    sources = [Text("Dogs travel free."), Faulty(private), Upload("a.pdf", b"%PDF-1.7"), Text("Cats pay.")]
    replies = run_jobs([Summarize([source], Options(), "text") for source in sources])
    assert [reply.status for reply in replies] == [200, 500, 422, 200]
    assert replies[3].body == b"Cats pay.\n"
    assert "KeyError" in caplog.text
    assert private not in caplog.text + replies[1].body.decode()


def test_the_page_shows_the_warnings_of_a_document_that_it_holds():
    held = Parsed.of(Document("Dogs travel free.", warnings=["page 2 is a picture"]))
    (reply,) = run_jobs([Summarize([held], Options(), "parts")])
    assert b"page 2 is a picture" in reply.body
