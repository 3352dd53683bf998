import random
import unicodedata
from pathlib import Path

import pytest

import morphloom
from morphloom.packs.folder import find_pack
from morphloom.packs.lexicons import read_table

# Tsai, Nakov and Ng, Morphological Analysis for Resource-Poor Machine Translation, Tables I and II.
MALAY_TABLES = """
    perumahan:rumah mengapa:apa pengilang:kilang penyampaian:sampai penyelenggaraan:selenggara kebajikan:bajik
    berwajaran:wajar menumpukan:tumpu penyenggaraan:senggara mempengerusikan:kerusi selebihnya:lebih
    dinamisnya:dinamis memaksimumkan:maksimum ketiga-tiga:tiga kenderaan-kenderaan:kendera pemandu-pemandu:pandu
    pengguna-pengguna:guna keluaran-keluaran:keluar pengeluar-pengeluarnya:keluar pindaan-pindaan:pinda
    besar-besarannya:besar tele-pemasaran:tele-pasar perdagangan-pelaburan:dagang-labur
"""
KINDS = {
    "nasals": "menangis:tangis pengering:kering menyapu:sapu memukul:pukul menyanyi:nyanyi memakan:makan",
    "one syllable": "mengebom:bom pengecatan:cat mengecek:cek",
    "clusters": "pemrosesan:proses mentransfer:transfer mengkritik:kritik",
    "short roots inside": "dikurangi:kurang memasuki:masuk perancangan:rancang",
    "rival roots": "mengawal:kawal mengawali:awal pengawal:kawal memiringkan:miring",
    "stacks": "memperbaiki:baik diperbaiki:baik ketidakadilan:adil kepemimpinan:pimpin seperempat:empat",
    "clitics": "bukunyalah:buku rumahku:rumah apakah:apa kubaca:baca hamba-Nya:hamba",
    "hyphens": "se-Indonesia:Indonesia di-PHK:PHK di-PHK-kan:PHK ke-3:3 1990-an:1990 men-download:download",
    "full reduplication": "klaim-klaim:klaim smartphone-smartphone:smartphone Anak-anak:anak buku2:buku buku²:buku",
    "affixed reduplication": "tolong-menolong:tolong berlari-lari:lari segala-galanya:gala kemerah-merahan:merah",
    "partial and rhyming": "lelaki:laki dedaunan:daun sayur-mayur:sayur bolak-balik:balik",
    "names with a clitic": "Indonesianya:Indonesia Jokowinya:Jokowi EPS-nya:EPS",
}
UNCHANGED = "kupu-kupu rumah-sakit Bekasi Bali Kenya Kediri Maluku ACE2 mereka sekolah menteri memblorfkan dibacaan"
ROOTS = ["baca", "tulis", "pukul", "kirim", "sapu", "ambil", "dengar", "lihat", "jual", "gambar", "hitung", "cuci"]
PIECES = "me mem meng pe per ber ter di ke se kan an i nya lah - - 2 blorf una é"
NASALS = {"b": "mb", "p": "m", "t": "n", "d": "nd", "j": "nj", "c": "nc", "s": "ny", "k": "ng", "l": "l"}


def pairs(text):
    return dict(pair.split(":") for pair in text.split())


def lemmas(language, words):
    return dict(zip(words, language.lemmatize_batch(words), strict=True))


def with_nasal(start, root):
    return start + NASALS.get(root[0], "ng" + root[0]) + root[1:]


def inflected(draw, root):
    """A random word of this root, and what is left of it without its inflection."""
    if draw.random() < 0.5:
        suffix = draw.choice(["", "kan"])
        word, stem = draw.choice([with_nasal("me", root), "di" + root]) + suffix, root + suffix
    else:
        stem = draw.choice([with_nasal("pe", root), with_nasal("pe", root) + "an"])
        word = draw.choice([stem, f"{stem}-{stem}"])
    return word + draw.choice(["", "nya", "mu", "nyalah"]), stem


@pytest.fixture(scope="module", params=["id", "ms"])
def code(request):
    return request.param


@pytest.fixture(scope="module")
def language(code):
    return morphloom.load(code)


@pytest.fixture(scope="module")
def odd_words():
    """Affixes, roots and nonsense in any order."""
    draw = random.Random(5)
    pieces = ROOTS + PIECES.split()
    words = ("".join(draw.choices(pieces, k=draw.randint(1, 5))) for _ in range(6000))
    return [draw.choice([word, word, word.title(), word.upper()]) for word in words]


def test_the_reports_malay_words():
    assert lemmas(morphloom.load("ms"), pairs(MALAY_TABLES)) == pairs(MALAY_TABLES)


def test_the_reports_indonesian_sentences():
    """Table III, where only the words that the training text lacks are changed."""
    known = ["itu", "belum", "bisa", "segera", "secara", "independen", "indonesia", "australia", "perbatasan"]
    text = "klaim-klaim itu belum bisa segera dibuktikan kebenarannya secara independen\n"
    text += "indonesia , australia tingkatkan pengamanan perbatasan\n"
    expected = "klaim itu belum bisa segera bukti benar secara independen\n"
    expected += "indonesia , australia tingkat aman perbatasan\n"
    assert morphloom.load("id", preset="paper", vocab=known).lemmatize_text(text) == expected
    assert morphloom.load("id", preset="paper").backoff(known).lemmatize_text(text) == expected


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("preset", ["default", "aggressive"])
def test_each_kind_of_word(language, preset, kind):
    assert lemmas(language.with_preset(preset), pairs(KINDS[kind])) == pairs(KINDS[kind])


@pytest.mark.parametrize("text", [UNCHANGED, "3,5% di Bali, kata José", unicodedata.normalize("NFD", "kata José\r\n")])
def test_what_stays(language, text):
    assert language.lemmatize_text(text) == text


def test_only_the_aggressive_preset_takes_an_unlisted_root(language):
    words = ["memblorfkan", "diblorf", "berblorf-blorf"]
    assert language.lemmatize_batch(words) == words
    assert language.with_preset("aggressive").lemmatize_batch(words) == ["blorf"] * 3


def test_a_users_vocabulary_adds_roots(code):
    language = morphloom.load(code, vocab=["blorf", "membaca", "anak-anak"])
    assert language.lemmatize_batch(["memblorfkan", "membaca", "anak-anak"]) == ["blorf", "baca", "anak"]


def test_analyses_have_roles_and_spans(language):
    parts = language.analyze("menuliskannya")[0].parts
    assert [(part.lemma, part.role, part.span) for part in parts] == [
        ("meN", "voice", (0, 3)),
        ("tulis", "root", (3, 7)),
        ("kan", "suffix", (7, 10)),
        ("nya", "clitic", (10, 13)),
    ]


def test_tokens_keep_their_hyphens(language):
    tokens = ["Anak-anak", "di-PHK", "(", "3,5", "%", ")", "."]
    assert language.tokenize("Anak-anak di-PHK (3,5%).") == tokens


def test_generated_words_give_their_root_and_their_stem(language):
    draw, cautious = random.Random(1), language.with_preset("inflection")
    for root in ROOTS * 30:
        word, stem = inflected(draw, root)
        assert (word, language.lemmatize(word), cautious.lemmatize(word)) == (word, root, stem)


def test_any_root_can_be_doubled_but_two_roots_are_no_copy(language):
    draw = random.Random(2)
    for _ in range(200):
        one, other = ("".join(draw.choices("fvxzqo", k=draw.randint(5, 9))) for _ in range(2))
        assert language.lemmatize(f"{one}-{one}nya") == one
        assert language.lemmatize(f"{one}-{other}") == f"{one}-{other}"


def test_the_default_never_invents_a_root(code, language, odd_words):
    folder = Path(find_pack(code))
    tables = [*folder.glob("*.tsv"), *folder.with_name("malayic").glob("*.tsv")]
    listed = {lemma.lower() for table in tables for _, lemma, _ in read_table(table)}
    solid = [word for word in odd_words if word.isalpha()]
    changed = {lemma.lower() for word, lemma in lemmas(language, solid).items() if lemma != word}
    assert len(changed) >= len(ROOTS)
    assert changed <= listed


def test_the_short_rule_finds_what_the_full_one_does(language, odd_words):
    for word in odd_words:
        short, full = (language.analyze(word, task=task) for task in ("lemmatize", "segment"))
        assert [found.cost for found in short] == pytest.approx([found.cost for found in full], abs=0.01), word


def test_segmenting_loses_nothing(language, odd_words):
    text = " ".join(odd_words)
    assert text != language.segment_text(text)
    assert morphloom.join(language.segment_text(text)) == text
