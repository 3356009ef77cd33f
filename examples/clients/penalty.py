import sys

from referee_client import Client
from referee_client.api.hands import penalty
from referee_client.models import Penalty, PenaltyEvent, PenaltyRequest, RuleOptions

request = PenaltyRequest(PenaltyEvent.INVALID_DECLARATION, rules=RuleOptions(preset="pool-61"))
with Client(base_url=sys.argv[1]) as client:
    answer = penalty.sync(client=client, body=request)
if not isinstance(answer, Penalty):
    sys.exit(f"Refused: {answer}")
print(answer.penalty)
