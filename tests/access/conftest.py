"""The provider that the tests of single sign-on share."""

import pytest

from tests.support.identity_provider import IdentityProvider


@pytest.fixture(scope="module")
def shared_provider():
    server = IdentityProvider()
    yield server
    server.close()


@pytest.fixture
def provider(shared_provider):
    shared_provider.reset()
    return shared_provider
