"""JSON for what the store holds much of. msgspec writes it several times faster than json does."""

import msgspec

# It leaves a subclass of str, such as an address from blogmap.toml, to the hook.
to_json = msgspec.json.Encoder(enc_hook=str).encode
from_json = msgspec.json.decode
