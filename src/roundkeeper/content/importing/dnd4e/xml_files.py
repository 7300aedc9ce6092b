"""Which of the two official tools wrote an XML file."""

from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException, ElementTree

from roundkeeper.content.importing.dnd4e.characters import read_character
from roundkeeper.content.importing.dnd4e.monsters import read_monster
from roundkeeper.content.importing.drafts import Draft
from roundkeeper.errors import InputError

MOST_ELEMENTS = 50_000
CHARACTER, MONSTER = "Character Builder file", "Adventure Tools monster"


def read_xml(text: str) -> tuple[str, list[Draft]]:
    try:
        root = ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        cause = "this has a DOCTYPE or entities, which are not read: is it a web page?"
        raise InputError(cause) from None
    except ParseError as error:
        raise InputError(f"this XML is cut off or damaged: {error}") from None
    for count, element in enumerate(root.iter(), 1):
        if count > MOST_ELEMENTS:
            raise InputError(f"this XML is over the limit of {MOST_ELEMENTS:,} elements")
        element.tag = element.tag.rpartition("}")[2]
    if root.tag == "D20Character":
        return CHARACTER, [read_character(root)]
    if root.tag == "Monster":
        return MONSTER, [read_monster(root)]
    raise InputError("this XML is not from the Character Builder or Adventure Tools")
