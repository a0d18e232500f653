"""Games and packets laid out as MODAQ saves them."""

import json

TEAMS = {"Lincoln": ["Ada", "Ben"], "Grant": ["Cy", "Dee"]}


def game(buzzes, packet="Round 1", teams=TEAMS):
    """For each tossup, ``buzzes`` lists (player, word index, points). A player may be (team, name)."""
    rosters = {
        team: {"name": team, "players": [{"name": name} for name in names]}
        for team, names in teams.items()
    }

    def buzz(who, index, points):
        team, name = (
            who if isinstance(who, tuple) else (next(t for t in teams if who in teams[t]), who)
        )
        return {
            "buzz_position": {"word_index": index},
            "player": {"name": name},
            "team": rosters[team],
            "result": {"value": points},
        }

    return {
        "tossups_read": len(buzzes),
        "match_teams": [
            {
                "team": roster,
                "bonus_points": 0,
                "lineups": [{"first_question": 1, "players": roster["players"]}],
                "match_players": [
                    {"player": player, "answer_counts": []} for player in roster["players"]
                ],
            }
            for roster in rosters.values()
        ],
        "match_questions": [
            {
                "question_number": number,
                "tossup_question": {"parts": 1, "type": "tossup", "question_number": number},
                "buzzes": [buzz(*each) for each in own],
            }
            for number, own in enumerate(buzzes, 1)
        ],
        **({"packets": packet} if packet else {}),
    }


def packet(tossups):
    """Each is a question, an answer line and a tag."""
    return {
        "tossups": [dict(zip(("question", "answer", "metadata"), t, strict=False)) for t in tossups]
    }


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))
    return path
