"""What the label of a pager's link says, in many languages."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple


class Says(Enum):
    OLDER = auto()
    NEXT = auto()
    MORE = auto()
    ARROW = auto()
    PREVIOUS = auto()  # on many blogs this is the older page, so the address has to decide
    WRONG_WAY = auto()  # first, last, newer
    NOTHING = auto()
    OTHER = auto()


class Label(NamedTuple):
    says: Says
    plain: bool = False  # it has no words beyond those of a pager, such as the title of a post
    of_pages: bool = False  # it speaks of a page, or of several posts
    of_one: bool = False  # it speaks of a single post


def _words(spaced: str, unspaced: str = "") -> re.Pattern[str]:
    """A final * stands for any ending, and _ for a space. Some scripts put no space between words."""
    words = "|".join(sorted(spaced.split(), key=len, reverse=True)).replace("*", r"\w*").replace("_", " ")
    return re.compile("|".join([rf"\b(?:{words})(?!\w)", *unspaced.split()]))


_DIRECTIONS = {
    Says.WRONG_WAY: _words(
        """first last end newer newest oldest latest erste* letzte* ende neuere* premi[eè]re?
        derni[eè]re? fin plus_récent* primer[ao]? primeir[ao] [uú]ltim[ao] más_recientes mais_recentes
        più_recenti eerste laatste nieuwere nyare nyere sista sidste ostatni* nowsze poslední novější
        utolsó son перв* последн* конец остання""",
        "首页 首頁 尾页 尾頁 末页 末頁 最后 最後 最初 较新 較新 新しい 처음 마지막 맨끝",
    ),
    Says.OLDER: _words(
        """older old earlier ältere* frühere* ancien* antigu[ao]s? antig[ao]s? antics meno_recent[ei]
        vecchi[oe]? ouder* äldre eldre ældre vanhem* starsz* starší* starije régebbi korábbi vechi eski
        lama cũ_hơn стар[ыиеі]* ранее раньше ранние παλαιότερ* παλιότερ* ישנ* أقدم الأقدم قدیمی*""",
        "過去 古い 以前 较早 較早 更早 较旧 較舊 更旧 旧文 早期 오래된 เก่ากว่า",
    ),
    Says.NEXT: _words(
        """next nxt forward weiter nächste* naechste* vor vorwärts suivant* suiv siguientes? sig
        próxim[ao]s? proxim[ao]s? seguintes? avançar següents? successiv* avanti prossim* seguente
        volgende verder nästa neste næste næsta seuraav* następn* dalej další ďalš* nasleduj* következő
        tovább următo* urmato* înainte sonraki ileri sljedeć* sledeć* naslednj* naprej järgmi* nākam*
        kitas toliau berikut* selanjutnya seterusnya tiếp sau след следующ* далее дальше впер[её]д
        наступн* далі следващ* напред επόμεν* הבא التالي التالية بعدی بعد अगला अगले""",
        "下一 下页 下頁 后页 後頁 后一 次 다음 ถัดไป ต่อไป",
    ),
    Says.PREVIOUS: _words(
        """prev previous back zurück vorherige* précédent* anterior* precedent* vorige föregående
        forrige edelli* poprzedni* předchozí előző önceki sebelumnya trước назад пред предыдущ*
        попередн* προηγούμεν*""",
        "上一 上页 上頁 前 이전",
    ),
    Says.MORE: _words(
        "more mehr weitere plus más mais altri altre meer fler flere mer lisää więcej více ещ[её] больше",
        "更多 もっと 더보기",
    ),
}
_PAGES = _words(
    """pages? posts entries articles results items stories news topics threads products listings seite
    beiträge einträge ergebnisse billets messages résultats p[aá]gin[ae]s? entradas artículos resultados
    postagens artigos articoli risultati berichten sida side sivu stron[ay] wpisy str[aá]nk?a příspěvky
    oldal sayfa yazılar halaman trang страниц* записи сообщения сторінк* σελίδα αναρτήσεις עמוד الصفحة
    صفحه""",
    "页 頁 ページ 페이지 件 หน้า",
)
_ONE = _words(
    """post entry article story topic thread chapter episode photo image picture slide comments? product
    day week month year beitrag eintrag thema kommentare billet sujet entrada artículo tema postagem
    artigo articolo bericht wpis запись статья тема""",
    "篇 章 の記事 の投稿 글",
)
_FILLER = _words(
    """go to the see view show load read blog of set zur die artikel laden anzeigen la le les de plus
    voir aller à ver ir a más mais cargar più vai alla naar inlägg innlegg indlæg mai daha на к более
    показать загрузить chevron arrow right navigate keyboard""",
    r"の へ 的 文章 を 見る 加载 查看 [\W\d_]",
)
_ARROWS = re.compile(r"[>›»→⟩〉》❯▶►▸⇒⇨➔➜➡⟶＞≫\s=-]+")
_LOAD = _words("load laden cargar carregar charger carica ladda lataa załaduj загрузить", "加载 読み込")
_ABOUT_ONE_THING = _words(
    "read learn find_out info* about details? options? filters? lesen erfahren leer lire savoir"
)
_LONGEST_LABEL = 60  # characters; a longer text is a title or a sentence, whatever words it has
_LONGEST_MORE = 5  # words, as in "Show me 20 more cars"


@lru_cache(maxsize=4096)
def read_label(text: str) -> Label:
    text = " ".join(text.lower().replace("_", " ").split())
    if len(text) > _LONGEST_LABEL:
        return Label(Says.OTHER)
    if not re.search(r"\w", text):
        if "|" in text and re.search("[>›»]", text):
            return Label(Says.WRONG_WAY, plain=True)
        if re.search("[<‹«←⟨❮◀◄⇐]", text):
            return Label(Says.PREVIOUS, plain=True)
        return Label(Says.ARROW if _ARROWS.fullmatch(text) and text != "-" else Says.NOTHING, plain=True)
    for says, words in _DIRECTIONS.items():
        if words.search(text):
            rest = _FILLER.sub("", _PAGES.sub("", words.sub("", text)))
            return Label(says, not rest, bool(_PAGES.search(text)), bool(_ONE.search(text)))
    return Label(Says.OTHER)


def asks_for_more(text: str) -> bool:
    """Whether a label such as "Show 20 more cars" is about the list, and not about one thing in it."""
    label = read_label(text)
    is_short = len(text.split()) <= _LONGEST_MORE
    return (
        label.says is Says.MORE and is_short and not (label.of_one or _ABOUT_ONE_THING.search(text.lower()))
    )


def says_load(text: str) -> bool:
    return bool(_LOAD.search(text.lower()))
