/** Stems that say that something was deleted, removed or hidden. */
export const DELETED_WORDS =
  'deleted|removed|hidden|withdrawn|redacted|moderated|gelöscht|entfernt|ausgeblendet|supprimé|effacé|masqué|modéré|' +
  'eliminad|borrad|ocult|apagad|removid|exclu[ií]d|eliminat|cancellat|rimoss|esborrat|verwijderd|verborgen|' +
  'raderad|raderat|borttag|slettet|fjernet|poistettu|poistanut|kustutatud|ištrint|dzēst|usunię|usunął|skasowan|' +
  'smazán|odstraněn|zmazan|vymazan|odstránen|törölve|törölt|[șş]ters|obrisan|izbrisan|silin|dihapus|dipadam|xóa|xoá|' +
  'удал[её]н|скрыт|видален|вилучен|изтрит|обрисан|διαγρά|διεγράφ|αφαιρέθ|נמחק|הוסר|حذف|हटा|ลบ|' +
  '删除|刪除|屏蔽|削除|非表示|あぼーん|삭제|블라인드';

/** Stems for a post, or for those who delete one. */
export const POST_WORDS =
  'post|messag|mensa[gj]|missatge|mesaj|comment|coment|kommentar|komentar|reply|answer|content|contenu|conte[nú]|' +
  'beitrag|nachricht|inhalt|bericht|reactie|inlägg|innlegg|indlæg|viesti|pranešim|ziņ|wpis|wiadomoś|příspěv|príspev|' +
  'hozzászólás|poruk|objav|sporočil|gönderi|ileti|yorum|pesan|kiriman|bài|moderat|modérat|admin|' +
  'сообщени|пост|комментари|повідомлен|допис|мнени|порук|модератор|μήνυμα|δημοσίευσ|הודעה|תגובה|مشارك|رسال|تعليق|پست|پیام|' +
  'पोस्ट|संदेश|ข้อความ|โพสต์|ความคิดเห็น|帖|内容|內容|回复|回覆|评论|評論|留言|文章|投稿|コメント|記事|글|게시물';
