from .coding import Bug as Bug
from .coding import Code as Code
from .coding import bugs_of as bugs_of
from .questions import question as question
from .variants import Variant as Variant
from .written import Choice as Choice
from .written import Slip as Slip
from .written import Value as Value
