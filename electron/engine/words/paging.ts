export type Step = 'next' | 'previous' | 'first' | 'last';

export const PAGE_WORDS =
  'pages?|pg|seite|p[aá]gina|pág|pagine|strona|strana|stránka|sida|side|sivu|oldal|sayfa|halaman|trang|' +
  'страница|стр|сторінка|σελίδα|صفحه|الصفحة|صفحة|עמוד|หน้า|पृष्ठ|第|页|頁|ページ|페이지';

export const STEP_WORDS: Record<Step, string> = {
  next:
    'next|older|more|load more|show more|forward|weiter|nächste[rs]?|vor|vorwärts|ältere|suivante?s?|suiv|siguientes?|' +
    'próxim[ao]|seguinte|successiv[ao]|avanti|prossim[ao]|volgende|nästa|neste|næste|seuraava|następn[ay]|dalej|další|' +
    'ďalšia|következő|următoarea|înainte|sonraki|ileri|berikutnya|selanjutnya|tiếp|sau|след|следующая|далее|дальше|' +
    'впер[её]д|наступна|далі|следваща|επόμεν[ηο]|التالي|التالية|بعدی|הבא|ถัดไป|अगला|下一|下|后|後|次|次へ|次の|다음',
  previous:
    'prev|previous|newer|back|zurück|vorherige[rs]?|neuere|précédente?s?|préc|anterior|anteriores|precedente|indietro|' +
    'vorige|föregående|forrige|edellinen|poprzedni[a]?|wstecz|předchozí|előző|înapoi|önceki|geri|sebelumnya|trước|' +
    'пред|предыдущая|назад|попередня|προηγούμεν[ηο]|السابق|السابقة|قبلی|הקודם|ก่อนหน้า|पिछला|上一|上|前|前へ|前の|이전',
  first: 'first|start|erste|anfang|première|début|primer[ao]|primeira|prima|eerste|первая|начало|首|最初|처음|맨앞',
  last: 'last|end|letzte|ende|dernière|fin|[uú]ltim[ao]|laatste|последняя|конец|末|尾|最后|最後|最末|마지막|맨뒤',
};
