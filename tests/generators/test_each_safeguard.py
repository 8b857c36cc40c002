"""Each safeguard, with no other in force, stops a sentence that some theory allows."""

import json

import pytest

from cmtrees.generators.projection.pairing import project_pair
from cmtrees.generators.safeguards.guards import SAFEGUARDS
from cmtrees.generators.theories.choosing import THEORIES, make_theories
from cmtrees.languages import load_pair

# A safeguard, the English tree, the translation, their links, the sentence to stop, and any
# language but Hindi and Spanish.
CASES = """
contraction | (S (NP (NNS Dogs)) (VP (VBP do) (RB n't) (VP (VB bark)))) | Perros hacen no ladrar | 0-0 1-1 2-2 3-3 | Perros hacen n't bark
hyphenated-word | (S (NP (NNS Boys)) (VP (VBP have) (NP (JJ long) (HYPH -) (NN term) (NNS plans)))) | लड़के दीर्घ - अवधि योजनाएँ रखते | 0-0 1-5 2-1 3-2 4-3 5-4 | Boys have long - अवधि plans
name | (S (NP (NNP New) (NNP York)) (VP (VBD grew))) | न्यू यॉर्क बढ़ा | 0-0 1-1 2-2 | New यॉर्क बढ़ा
fixed-expression | (S (NP (NNS Dogs)) (VP (VBD ate) (NP (CD ninety) (CD nine) (NNS bones)))) | Perros comieron noventa nueve huesos | 0-0 1-1 2-2 3-3 4-4 | Perros comieron noventa nine bones
phrasal-verb | (S (NP (NNS Boys)) (VP (VBD threw) (NP (NNS books)) (ADVP (RB away)))) | Chicos tiraron libros lejos | 0-0 1-1 2-2 3-3 | Chicos tiraron libros away
quotation-marks | (S (NP (NNS Boys)) (VP (VBD sang) (`` ") (NP (JJ good) (NNS songs)) ('' "))) | Chicos cantaron « buenas canciones » | 0-0 1-1 2-2 3-3 4-4 | Chicos cantaron « good songs "
verb-helpers | (S (NP (NNS Dogs)) (VP (VBD did) (RB not) (VP (VB know)))) | Perros no sabían | 0-0 2-1 3-2 | Dogs did not sabían
pronoun | (S (NP (PRP I)) (VP (VBD knew) (NP (NNS answers)))) | Yo sabía respuestas | 0-0 1-1 2-2 | I sabía respuestas
question-word | (S (NP (NP (DT Those)) (SBAR (WHNP (WP who)) (S (VP (VBP have) (NP (NN fever)))))) (VP (VBP rest))) | Quien tenga fiebre descansa | 1-0 2-1 3-2 4-3 | Those Quien tenga fiebre rest
dependent-verb | (S (NP (NNS Dogs)) (VP (VBP want) (S (VP (VB sleep) (ADVP (RB here)))))) | Perros quieren dormir aquí | 0-0 1-1 2-2 3-3 | Perros quieren sleep here
adjective-for-noun | (S (NP (PRP I)) (VP (VBP am) (ADJP (RB very) (JJ hungry)))) | Tengo mucha hambre | 1-0 2-1 3-2 | Tengo mucha hungry
verb-preposition | (S (NP (NNS Banks)) (VP (VBP account) (PP (IN for) (NP (NNS losses))))) | Bancos cuentan con pérdidas | 0-0 1-1 2-2 3-3 | Banks account con pérdidas
determiner | (S (NP (NNS Boys)) (VP (VBD saw) (NP (DT a) (JJ big) (NN dog)) (ADVP (RB here)))) | Chicos vieron aquí gran perro | 0-0 1-1 3-3 4-4 5-2 | Chicos vieron aquí a gran dog
spare-article | (S (NP (NNS Boys)) (VP (VBD played) (PP (IN in) (NP (DT the) (NN garden))))) | लड़के बगीचे में खेले | 0-0 1-3 2-2 4-1 | लड़के the garden में खेले
english-marker | (S (NP (NNS Boys)) (VP (VBD listened) (PP (TO to) (NP (NNS songs))))) | Chicos escucharon canciones | 0-0 1-1 3-2 | Boys listened canciones
case-marker | (S (NP (NNS Boys)) (VP (VBD told) (NP (NNS stories)))) | लड़कों ने कहानियाँ सुनाईं | 0-0 1-3 2-2 | Boys कहानियाँ सुनाईं
fused-article | (S (NP (NP (NNS Doors)) (PP (IN of) (NP (DT the) (NN hotel)))) (VP (VBD opened))) | Puertas del albergue abrieron | 0-0 1-1 3-2 4-3 | Puertas del the hotel abrieron
lone-adposition | (S (NP (NNS Boys)) (VP (VBD sang) (ADVP (RB loudly)) (PP (IN in) (NP (NNS parks))))) | Chicos cantaron fuerte en parques | 0-0 1-1 2-2 3-3 4-4 | Boys sang loudly en parks
unlinked-connective | (S (NP (NNS Boys)) (VP (VBD said) (S (NP (NNS dogs)) (VP (VBD ran))))) | Chicos dijeron que perros corrieron | 0-0 1-1 2-3 3-4 | Boys said que dogs corrieron
oblique-form | (S (NP (NN Someone)) (VP (VBD broke) (NP (NNS windows)))) | किसी ने खिड़कियाँ तोड़ीं | 0-0 1-3 2-2 | किसी broke windows
unlinked-meaning | (S (NP (JJ Old) (NNS dogs)) (VP (VBP chase) (NP (NNS cats)))) | Perros persiguen gatos negros | 1-0 2-1 3-2 | Old dogs persiguen gatos negros
loose-phrase | (S (NP (NNS Dogs)) (VP (VBD arrived) (NP (JJ last) (NN night)))) | Perros llegaron anoche | 0-0 1-1 2-2 | Perros llegaron last
dropped-link | (S (NP (NNS Women)) (VP (VBD came) (CC and) (VBD sang))) | Mujeres vinieron cantando ayer | 0-0 1-1 1-3 3-2 | Mujeres came cantando ayer
hidden-negation | (S (NP (NNS Shops)) (VP (VBP are) (RB not) (ADJP (JJ open)))) | दुकानें बंद हैं | 0-0 1-2 3-1 | दुकानें open हैं
weak-link | (S (NP (NNS Dogs)) (VP (VBD ate) (NP (NNS bones)))) | Perros comieron ayer | 0-0 1-1 2-2:0.2 | Perros comieron bones
half-a-translation | (S (NP (NN Airport)) (VP (VBD opened))) | हवाई अड्डा खुला | 0-1 1-2 | हवाई Airport खुला
swallowed-word | (S (NP (NNS Boys)) (VP (VBD formed) (NP (NNS groups)) (PP (IN with) (NP (PRP us))))) | लड़कों ने हमारे संग समूह बनाए | 0-0 1-5 2-4 4-2 | लड़कों ने हमारे groups बनाए
other-part-of-speech | (S (NP (NNS Boys)) (VP (ADVP (RB usually)) (VBP cry))) | Chicos se suelen quejar | 0-0 1-2 2-3 | Chicos se usually quejar
converted-measure | (S (NP (NNS Dogs)) (VP (VBD ran) (NP (CD 40) (NNS miles)))) | Perros corrieron 65 kilómetros | 0-0 1-1 2-2 3-3 | Perros corrieron 65 miles
number | (S (NP (DT The) (NNS risks)) (VP (VBD grew))) | El riesgo creció | 0-0 1-1 2-2 | El risks creció
moved-modifier | (S (NP (DT A) (JJ red) (NN car)) (VP (VBD came))) | Un coche rojo vino | 0-0 1-2 2-1 3-3 | Un coche red vino
basic-verb | (S (NP (NNS Boys)) (VP (VBD took) (NP (NNS books)))) | Chicos tomaron libros | 0-0 1-1 2-2 | Chicos hicieron take libros
bound-word | (S (NP (NNS Boys)) (VP (VBD wrote) (NP (JJ own) (NNS songs)))) | लड़कों ने निजी गीत लिखे | 0-0 1-4 2-2 3-3 | लड़कों ने own गीत लिखे
doubled-punctuation | (S (NP (NP (NNS Dogs)) (PRN (: -) (PP (IN like) (NP (NNS cats))) (: -))) (VP (VBP run))) | Perros , como gatos , corren | 0-0 2-2 3-3 5-5 | Perros , - like cats - , corren
article-inside-phrase | (S (NP (NP (DT The) (NN owner)) (PP (IN of) (NP (NN shop)))) (VP (VBD came))) | दुकान का मालिक आया | 1-2 2-1 3-0 4-3 | दुकान का The owner आया
scrambled-phrase | (S (NP (DT The) (JJ cold) (NN water)) (VP (VBD came))) | El agua fría vino | 0-0 1-2 2-1 3-3 | El water cold vino
doubled-marker | (S (NP (NNS Boys)) (VP (VBD wrote) (PP (IN on) (NP (JJ white) (NNS walls))))) | Chicos escribieron en blancas paredes | 0-0 1-1 3-3 4-4 | Chicos escribieron en on white walls
stranded-question-word | (SBARQ (WHNP (WP What)) (SQ (VBD was) (NP (PRP$ your) (NN plan)))) | Cuál era tu idea | 0-0 1-1 2-2 3-3 | What era tu idea
case-ending | (S (NP (NNS Boys)) (VP (VBD saw) (NP (DT the) (NNS dogs)))) | Çocuklar köpekleri gördü | 0-0 1-2 3-1 | Çocuklar the dogs gördü | tr
case-in-phrase | (S (NP (NP (NN Help)) (PP (IN of) (NP (DT the) (NNS people)))) (VP (VBD came))) | Hilfe der Menschen kam | 0-0 2-1 3-2 4-3 | Hilfe the people kam | de
lost-genitive | (S (NP (NP (NNP Bolivia) (POS 's)) (NN envoy)) (VP (VBD came))) | Boliviens Vertreter kam | 0-0 2-1 3-2 | Bolivia Vertreter kam | de
marked-clause | (S (NP (NNS Boys)) (VP (VBD said) (SBAR (S (NP (NNS dogs)) (VP (VBD ran)))))) | Çocuklar köpeklerin koştuğunu söyledi | 0-0 1-3 2-1 3-2 | Çocuklar dogs ran söyledi | tr
separable-verb | (S (NP (NNS Boys)) (VP (VBP call) (NP (NNS friends)))) | Jungen rufen Freunde an | 0-0 1-1 2-2 | Jungen call Freunde an | de
compound | (S (NP (NP (NN Minister)) (PP (IN of) (NP (NN health)))) (VP (VBD came))) | Gesundheitsminister kam | 0-0 2-0 3-1 | Minister kam | de
inflected-modifier | (S (NP (DT A) (JJ red) (NN car)) (VP (VBD came))) | Ein rotes Auto kam | 0-0 1-1 2-2 3-3 | Ein red Auto kam | de
"""  # noqa: E501
ROWS = [line.split(" | ") for line in CASES.strip().splitlines()]


def test_every_safeguard_has_a_case():
    """That of `disagreement` needs the translation's own tree, and is in test_own_syntax.py."""
    assert sorted([*(row[0] for row in ROWS), "disagreement"]) == sorted(SAFEGUARDS)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_a_safeguard_alone_stops_its_case(row, make_pair):
    name, tree, translation, links, bad, *named = row
    code = named[0] if named else "es" if max(translation) < "\u0900" else "hi"
    language = load_pair(f"en-{code}")
    paired = project_pair(make_pair(tree, translation, links), language)

    def writers(safeguards):
        theories = make_theories(paired, THEORIES, None, safeguards)
        return {
            theory.name
            for theory in theories
            for words in theory.candidates()
            if words and [word.form for word in words] == bad.split()
        }

    assert writers([name]) < writers([])
    assert not writers(SAFEGUARDS)


def test_the_command_lists_what_each_refuses(cli, write):
    trees = write("en.trees", "(S (NP (DT A) (JJ red) (NN car)) (VP (VBD came)))\n")
    files = trees, write("es.txt", "Un coche rojo vino\n")
    given = "--pair", "en-es", "--alignments", write("links.txt", "0-0 1-2 2-1 3-3\n")
    result = cli("safeguards", *files, *given, "--theory", "matrix", "--format", "jsonl")
    records = [json.loads(line) for line in result.out.splitlines()]
    assert {"line": 1, "safeguard": "moved-modifier", "text": "Un coche red vino",
            "attested": False} in records  # fmt: skip
    assert all(name in cli("safeguards").out for name in SAFEGUARDS)
