"""Marks as Office Math (ECMA-376 part 1, §22.1), which Word and PowerPoint can edit."""

from collections.abc import Callable

from ...maths.marks import Fenced, Mark, Over, Root, Script, Stressed, Tilde, Under, Words
from ..maths import SPACED, scientific
from ..pictures.svg import as_xml

NAMESPACE = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
NOTHING = Words("\u200b")  # LibreOffice wants an operand on each side of a sign, and under a script
BARE = (*SPACED, "(", ")", "/")  # of other signs, LibreOffice takes some for its own commands

Look = Callable[[bool], str]  # a run's properties in the host's own markup, if it is bold or not


def equation(mark: Mark, look: Look) -> str:
    """One line, set large as a display is, but flush left."""
    left = '<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>'
    return f"<m:oMathPara>{left}<m:oMath>{_omml(mark, look, False)}</m:oMath></m:oMathPara>"


def _omml(mark: Mark, look: Look, bold: bool) -> str:
    def element(name: str, properties: str = "", **parts: Mark) -> str:
        inner = (f"<m:{k}>{_omml(part, look, bold)}</m:{k}>" for k, part in parts.items())
        properties = properties and f"<m:{name}Pr>{properties}</m:{name}Pr>"
        return f"<m:{name}>{properties}{''.join(inner)}</m:{name}>"

    def run(text: str, style: str) -> str:
        words = f'<m:t xml:space="preserve">{as_xml(text)}</m:t>'
        return f"<m:r>{style and f'<m:rPr>{style}</m:rPr>'}{look(bold)}{words}</m:r>"

    match mark:
        case "":
            return ""
        case "log" | "ln":
            return run("\u2009" + mark, "<m:nor/>")
        case str():
            if number := scientific(mark):
                return _omml(number, look, bold)
            is_maths = mark in BARE or (len(mark) == 1 and mark.isalpha() and mark != "Δ")
            if is_maths or mark.replace(".", "").isdecimal():
                return run(mark, '<m:sty m:val="b"/>' * bold)
            return run(", " if mark == "," else mark.replace("∣", "|"), "<m:nor/>")
        case Words(text):
            return run(text, "<m:nor/>")
        case ("|", inner, "|"):
            return element("d", '<m:begChr m:val="|"/><m:endChr m:val="|"/>', e=inner)
        case tuple():
            lone = bool(mark) and mark[0] in SPACED and mark[0] != "−"
            return "".join(_omml(part, look, bold) for part in (NOTHING,) * lone + mark)
        case Tilde(letter):
            return element("acc", '<m:chr m:val="\u0303"/>', e=letter)
        case Over(top, bottom):
            return element("f", num=top, den=bottom)
        case Root(inner):
            return element("rad", '<m:degHide m:val="1"/>', deg="", e=inner)
        case Fenced(inner):
            return element("d", e=inner)
        case Under(operator, index):
            sign = "∑" if operator == "Σ" else operator.replace("arg", "arg\u2009")
            return _omml((Script(Words(sign), index), Words("\u2009")), look, bold)
        case Script(base, sub, sup):
            named = (("sub", sub), ("sup", sup))
            scripts = {k: Words(s) if s in SPACED else s for k, s in named if s}
            if not scripts:
                return _omml(base, look, bold)
            return element("s" + "".join(map(str.title, scripts)), "", e=base or NOTHING, **scripts)
        case Stressed(inner, boxed):
            result = _omml(inner, look, True)
            return f"<m:borderBox><m:e>{result}</m:e></m:borderBox>" if boxed else result
