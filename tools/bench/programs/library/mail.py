"""email and logging: compose messages, parse them and log their headers."""

import email
import email.policy
import io
import logging
import zlib
from email.message import EmailMessage

output = io.StringIO()
logging.basicConfig(stream=output, level=logging.INFO, format="%(levelname)s %(name)s %(message)s")
log = logging.getLogger("mail")

for i in range(400):
    message = EmailMessage()
    message["From"] = f"Sender {i} <sender{i}@example.org>"
    message["To"] = ", ".join(f"reader{k}@example.org" for k in range(i % 3 + 1))
    message["Subject"] = f"Report number {i} is ready"
    message.set_content("All is well.\n" * 20)
    for name, value in email.message_from_string(message.as_string(), policy=email.policy.default).items():
        log.info("%s: %s", name, value)
        log.debug("skipped")
print(zlib.crc32(output.getvalue().encode()))
