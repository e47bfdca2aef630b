"""The exports of messengers, assistants and help desks, described for `services`."""

import html
import re
from typing import Any

from emotrace.readers.services import Chat, Names

# What Meta writes after the sender's name, or "You", as if it were their message.
_META_NOTICE = re.compile(
    r"[Ll]iked a message|[Rr]eacted .{1,40} to your message ?|sent an attachment\."
    r"|(started|missed) (an? |your )(audio |video )?(call|chat)( from .+)?\.?"
    r"|(The |Audio |Video )(video )?(call|chat) ended\.?|(left|joined) the (group|call)\."
    r"|(added|removed) .+ (to|from) the group\.|named the group .+\."
    r"|changed the (group photo|theme to .+)\.?|are now connected on Messenger\.?"
)
_SLACK_MARKUP = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")
_HTML_BREAK = re.compile(r"(?i)<br\b[^<>]*>|</(?:p|div|li|h\d|tr|blockquote)>")
_HTML_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def _utf8_from_latin1(text: str) -> str:
    """Meta escapes each byte of UTF-8 as a character of its own."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def _is_meta_notice(message: dict[str, Any]) -> bool:
    text, sender = message.get("content") or "", message.get("sender_name") or ""
    subjects = (sender, sender.partition(" ")[0], "You")
    return any(_META_NOTICE.fullmatch(text.removeprefix(f"{each} ")) for each in subjects)


def _from_slack(text: str, names: Names) -> str:
    def shown(markup: re.Match[str]) -> str:
        sign, target, label = markup.groups()
        return sign.replace("!", "@") + (label or names.get(target, target)).removeprefix("@")

    text = _SLACK_MARKUP.sub(shown, text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _from_html(text: str, _: Names) -> str:
    lines = html.unescape(_HTML_TAG.sub("", _HTML_BREAK.sub("\n", text))).splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))


def _branch(nodes: dict[Any, Any], leaf: Any, parent: str) -> list[Any]:
    """The nodes from the root to a leaf, then a mark for each that an edit or a retry replaced."""
    path: dict[Any, Any] = {}
    leaf = leaf if leaf in nodes else next(reversed(nodes), None)
    while leaf in nodes and leaf not in path:
        path[leaf] = nodes[leaf]
        leaf = nodes[leaf].get(parent)
    return [*reversed(path.values()), *[{"replaced": True}] * (len(nodes) - len(path))]


def _chatgpt_messages(conversation: dict[str, Any]) -> list[Any]:
    nodes = _branch(conversation["mapping"], conversation.get("current_node"), "parent")
    return [node for node in nodes if node.get("message") or "replaced" in node]


def _claude_messages(conversation: dict[str, Any]) -> list[Any]:
    messages = conversation.get("chat_messages") or []
    nodes = {message.get("uuid"): message for message in messages}
    are_linked = all(message.get("parent_message_uuid", "") in nodes for message in messages[1:])
    if not are_linked or len(nodes) < len(messages):
        return messages
    return _branch(nodes, conversation.get("current_leaf_message_uuid"), "parent_message_uuid")


_TICKETS = "(tickets || [ticket.comments && ticket || @])"

CHATS = (
    Chat(
        name="Messenger",  # and Instagram. End-to-end encrypted chats have the second spellings.
        keys="timestamp_ms threadName",
        evidence="messages[?sender_name && timestamp_ms] || threadName && messages[?senderName]",
        id="title || threadName",
        speaker="sender_name || senderName",
        text="content || text",
        time="timestamp_ms || timestamp",
        left_out={
            "deleted messages": "is_unsent || isUnsent",
            "notices": "call_duration != null"
            "|| contains(['Call', 'Subscribe', 'Unsubscribe'], type)",
            "notices and reactions": _is_meta_notice,
        },
        repair=_utf8_from_latin1,
    ),
    Chat(
        name="Telegram",
        keys="chats left_chats from from_id",
        evidence="chats.list || left_chats.list"
        "|| messages[?type == 'message' && (from || from_id)"
        " && (id != null && date || type(text) == 'array')]",
        conversations="[chats.list, left_chats.list][] || [@]",
        id="id || name",
        columns="{chat: name}",
        speaker="from || from_id",
        text="map(&not_null(text, @), to_array(text || ''))",
        between_parts="",
        time="date",
        left_out={"notices": "type == 'service'"},
        is_ordered=True,  # and its dates are local, so they fall when the clocks do
    ),
    Chat(
        name="Slack",
        keys="ts",
        evidence="messages[?type(ts) == 'string'"
        " && (type == 'message' || subtype || user_profile)]",
        names="[messages[?user_profile].[user, user_profile.real_name || user_profile.name],"
        " users[].[id, real_name || profile.real_name || name]][]",
        speaker="username || bot_profile.name",
        speaker_id="user || bot_id",
        text="text",
        plain=_from_slack,
        time="ts",
        thread="thread_ts",
        left_out={
            "deleted messages": "subtype == 'tombstone' || subtype == 'message_deleted'",
            "notices": "subtype && !contains(['bot_message', 'me_message', 'file_share',"
            " 'file_comment', 'thread_broadcast', 'reply_broadcast'], subtype)",
        },
    ),
    Chat(
        name="Discord",  # DiscordChatExporter's JSON, and the API's messages
        keys="guild channel_id",
        evidence="guild && channel && messages"
        "|| messages[?channel_id && author.username && timestamp]",
        id="channel.name",
        speaker="author.nickname || author.global_name || author.name || author.username",
        text="content",
        time="timestamp",
        left_out={
            "notices": "type && !contains(['Default', 'Reply', 'ChatInputCommand',"
            " 'ContextMenuCommand', '0', '19', '20', '23'], to_string(type))"
        },
    ),
    Chat(
        name="ChatGPT",
        keys="mapping",
        evidence="values(mapping)[].message.author.role",
        id="conversation_id || id || title",
        columns="{title: title}",
        messages=_chatgpt_messages,
        speaker="message.author.role",
        text="map(&not_null(text, @), message.content.parts || `[]`)[?type(@) == 'string']",
        time="message.create_time",
        left_out={
            "replaced versions": "replaced",
            "system prompts": "message.author.role == 'system'"
            "|| message.metadata.is_visually_hidden_from_conversation",
            "tool calls and reasoning": "message | author.role == 'tool'"
            "|| (recipient && recipient != 'all')"
            "|| !contains(['text', 'multimodal_text'], content.content_type || 'text')",
        },
        is_ordered=True,
    ),
    Chat(
        name="Claude",
        keys="chat_messages",
        evidence="uuid && chat_messages[?sender == 'human' || sender == 'assistant']",
        id="uuid",
        columns="{title: name}",
        messages=_claude_messages,
        speaker="sender",
        text="content[?type == 'text' && text].text || text",
        time="created_at",
        left_out={"replaced versions": "replaced"},
        is_ordered=True,
    ),
    Chat(
        name="Zendesk",
        keys="comments tickets ticket html_body",
        evidence=f"({_TICKETS}[].comments[] || messages)[?author_id && public != null]",
        conversations=_TICKETS,
        names=f"[users, {_TICKETS}[].[requester, assignee, submitter][]][].[id, name]",
        id="id || ticket.id",
        columns="{subject: subject, status: status, satisfaction: satisfaction_rating.score}",
        messages="comments || messages",
        speaker_id="author_id",
        text="body || plain_body",
        time="created_at",
        left_out={"internal notes": "public == `false`"},
    ),
    Chat(
        name="Intercom",
        keys="conversation_parts conversation_message conversations source",
        evidence="(conversations || [@])[?conversation_parts.conversation_parts"
        "|| type == 'conversation' && (source.author || conversation_message.author)]",
        conversations="conversations || [@]",
        id="id",
        columns="{state: state, rating: conversation_rating.rating}",
        messages="[[source || conversation_message], conversation_parts.conversation_parts][]"
        "| [?@]",
        speaker="author.name || author.email"
        "|| join(' ', [author.type, author.id][?@].to_string(@))",
        text="body",
        plain=_from_html,
        time="created_at",
        left_out={"internal notes": "starts_with(part_type || '', 'note')"},
    ),
)
