// The labels of a forum's own statistics. Each list is a part of a pattern that ignores letter case.

export const POSTS_LABELS =
  'posts|messages|beiträge|beiträgen|mensajes|mensagens|postagens|messaggi|berichten|inlägg|indlæg|innlegg|viestiä|viestit|' +
  'viestejä|posty|postów|wiadomości|příspěvků|příspěvky|príspevkov|hozzászólás(?:ok)?|mesaje|mesaj(?:lar)?|ileti|gönderi|' +
  'bài viết|сообщени[йяе]|повідомлен(?:ь|ня)|мнения|μηνύματα|δημοσιεύσεις|המודעות|הודעות|(?:ال)?مشاركات|نوشته.?ها|' +
  '帖子[数數]?|文章[数數]?|投稿(?:記事)?数?|게시물';

export const THREADS_LABELS =
  'threads|topics|discussions|questions|themen|sujets|temas|tópicos|discussões|discussioni|argomenti|onderwerpen|' +
  'discussies|trådar|ämnen|emner|tråder|aihetta|aiheet|viestiketjuja|tematy|tematów|wątki|wątków|témat|témata|témák|' +
  'subiecte|konu(?:lar)?|chủ đề|тем[ыаи]?|θέματα|נושאים|(?:ال)?مواضيع|موضوع.?ها|主[题題][数數]?|トピック数?|スレッド数?|주제';

/** Posts, less the first of each thread. */
export const REPLIES_LABELS =
  'replies|answers|antworten|réponses|respuestas|respostas|risposte|reacties|odpowiedzi|ответов|ответы|回[复覆帖][数數]?|返信数?';

export const MEMBERS_LABELS =
  'members|users|mitglieder|mitgliedern|benutzer|membres|miembros|usuarios|membros|usuários|utenti|membri|leden|' +
  'medlemmar|medlemmer|jäsentä|jäsenet|użytkownicy|użytkowników|uživatelů|členů|tagok|üye(?:ler)?|thành viên|' +
  'пользовател(?:ей|и)|участник(?:ов|и)|користувачів|μέλη|משתמשים|(?:ال)?أعضاء|[会會][员員]|ユーザー数?|회원';
