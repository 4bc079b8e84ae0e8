"""Every file the project reads from elsewhere: its checksum, and a URL pinned to a commit."""

import hashlib
from typing import NamedTuple

SHA_256, GIT_BLOB_ID = "SHA-256", "git blob id"


class DataFile(NamedTuple):
    checksum: str
    url: str | None  # None: it may not be passed on, so only a mirror can supply it
    kind: str = SHA_256  # of checksum

    def matches(self, content: bytes) -> bool:
        if self.kind == GIT_BLOB_ID:
            return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() == self.checksum
        return hashlib.sha256(content).hexdigest() == self.checksum

    @property
    def mismatch(self) -> str:
        return f"wrong {self.kind}, expected {self.checksum}"


def _github(repository: str, commit: str) -> str:
    return f"https://raw.githubusercontent.com/{repository}/{commit}"


_BC5CDR = _github("FMLabonte/LLMs_for_NEL", "d71209b9e1bb5a7dbff898844d253ca2b12cc01d")
_BIOSCOPE = _github(
    "joey234/negation-focused-pretraining", "c90be5e8ce73dcabe09d06e7e1ef94b7622f79e5"
)
_MEDIC = _github("dmis-lab/BioSyn", "c984e904e8c17bf9fa24e75c8bd80025efc43d6d")
_NCBI_2012 = _github("devang007/NER-Spacy", "e4d5d257ed44b58e641678c9fa9db7fb39c875a8")
_NCBI_2014 = _github("spyysalo/ncbi-disease", "5a266c6fc76fb2b5184cfa397ff0a5ecdb133aec")
_PAPER = _github(
    "sunilitggu/disease_name_recognition_through_rnn", "4d80bbfe0c6762ac5998ba68b859890bd1af906b"
)

# By path within the cache or a mirror.
SOURCES = {
    "bc5cdr/CDR_DevelopmentSet.PubTator.txt": DataFile(
        "9e18d8e700168887a7919e62f67ac2ce2357e3f409a48ee992906abdd80fe3e5",
        f"{_BC5CDR}/Data/CDR_Data/CDR.Corpus.v010516/CDR_DevelopmentSet.PubTator.txt",
    ),
    "bc5cdr/CDR_TestSet.PubTator.txt": DataFile(
        "a3c48d5f35bdfce20c2371778abedc9fd24d1da092207072e5181ad53c8d0e2f",
        f"{_BC5CDR}/Data/CDR_Data/CDR.Corpus.v010516/CDR_TestSet.PubTator.txt",
    ),
    "bc5cdr/CDR_TrainingSet.PubTator.txt": DataFile(
        "7afcec134e3d4871e74b0398d92850d3c9ac94c0bdc780003f2d60184c012bd8",
        f"{_BC5CDR}/Data/CDR_Data/CDR.Corpus.v010516/CDR_TrainingSet.PubTator.txt",
    ),
    "lexicon/medic_06Jul2012.txt": DataFile(
        "4cee49829be79b7b71492ad275ea9373250446f15bbf485d728bde39dbffa156",
        f"{_MEDIC}/preprocess/resources/medic_06Jul2012.txt",
    ),
    "ncbi-2012/NCBI_corpus_training.txt": DataFile(
        "bec956f587044190e39bdfc2fe72cd9af208d25c9813155be7241b93db4a40a1",
        f"{_NCBI_2012}/dataset/NCBI_corpus_training.txt",
    ),
    "ncbi-2014/NCBIdevelopset_corpus.txt": DataFile(
        "02db559974624ae9cbe6cd95d64d953e6926bb63afb6b25b63e53bd8b41a4b55",
        f"{_NCBI_2014}/original-data/devel/NCBIdevelopset_corpus.txt",
    ),
    "ncbi-2014/NCBItestset_corpus.txt": DataFile(
        "61c8050bf6979ef7b943ec1158dfc03b651ea3367d4c37356f9de4841e85c9a3",
        f"{_NCBI_2014}/original-data/test/NCBItestset_corpus.txt",
    ),
    "ncbi-2014/NCBItrainset_corpus.txt": DataFile(
        "f311381b28a6d0f641f57f4a963bb83619c2bdec5cd9caabb1381f894d5db817",
        f"{_NCBI_2014}/original-data/train/NCBItrainset_corpus.txt",
    ),
    "sahu-anand/binary_data/dev_tags.txt": DataFile(
        "bc64faa74aca69128e2ef4acc558fc0d5b31309e175a9f419515a0ee54716e3c",
        f"{_PAPER}/binary_data/dev_tags.txt",
    ),
    "sahu-anand/binary_data/dev_words.txt": DataFile(
        "7c9a86138beb8382d0d19fa35450f30f5c9f234459c7f2e93d6510c762202660",
        f"{_PAPER}/binary_data/dev_words.txt",
    ),
    "sahu-anand/binary_data/test_tags.txt": DataFile(
        "1ca36e3cd52371f888314945dd55aaab62a323d05399d787ae957093fa8baee6",
        f"{_PAPER}/binary_data/test_tags.txt",
    ),
    "sahu-anand/binary_data/test_words.txt": DataFile(
        "80b18c47326cb125d92636a672ebc5d3c218ad4d89ce8237fb3b7994190d4008",
        f"{_PAPER}/binary_data/test_words.txt",
    ),
    "sahu-anand/binary_data/train_tags.txt": DataFile(
        "bb1b668b046fd201e0413532c1f2fb97c94db51ac388f1f041223056ab5593ba",
        f"{_PAPER}/binary_data/train_tags.txt",
    ),
    "sahu-anand/binary_data/train_words.txt": DataFile(
        "777b75fab9fd65fe0ad2252ad9242d10144b335a2c8d6e91453c72c841761441",
        f"{_PAPER}/binary_data/train_words.txt",
    ),
    "sahu-anand/class_data/dev_tags.txt": DataFile(
        "efb65a89362116242e9c89b56f04b792394df0c00a0cbd7a7d58a47dae65e391",
        f"{_PAPER}/class_data/dev_tags.txt",
    ),
    "sahu-anand/class_data/dev_words.txt": DataFile(
        "4d47dc19436d060a548924fc0bf78212b14bf43ad97f5ba4b86a6f8a9876941e",
        f"{_PAPER}/class_data/dev_words.txt",
    ),
    "sahu-anand/class_data/test_tags.txt": DataFile(
        "5757478a21fe57edbb92c744b4bacd362f1ac7ee0c602f7a47b5014107c7dcf4",
        f"{_PAPER}/class_data/test_tags.txt",
    ),
    "sahu-anand/class_data/test_words.txt": DataFile(
        "20a95b7e26ec3e35a69f40c13c553ae014487fcbad6b2f47189b95a5ca6bd1fc",
        f"{_PAPER}/class_data/test_words.txt",
    ),
    "sahu-anand/class_data/train_tags.txt": DataFile(
        "b14fdc3d49e19132d1fc0b64cf0132d3034c56c0c6ff80468714ba91ed92a390",
        f"{_PAPER}/class_data/train_tags.txt",
    ),
    "sahu-anand/class_data/train_words.txt": DataFile(
        "c09be3b861bfadedc66bd0613aea5f06ba35fac661b3cbb8576be4cc07bbbe2c",
        f"{_PAPER}/class_data/train_words.txt",
    ),
    "sahu-anand/multi_results/rnn_test_res_100d_cbow_wu_1": DataFile(
        "d320efa8eb7226ce1b2a16a6d9dc7dac8d8a8bb6b1eedfd575019330af57d0c3",
        f"{_PAPER}/multi_results/rnn_test_res_100d_cbow_wu_1",
    ),
    "sahu-anand/multi_results/rnn_test_res_100d_cbow_wu_2": DataFile(
        "bbca5aa2bdd2fe484e2aad907b9f1834e829eac4441e3603e96750813cb9b102",
        f"{_PAPER}/multi_results/rnn_test_res_100d_cbow_wu_2",
    ),
    "sahu-anand/multi_results/rnn_test_res_100d_cbow_wu_3": DataFile(
        "82901aa976127bb822787f0d841e4738f1b007a43a9a18064a79a373649afa41",
        f"{_PAPER}/multi_results/rnn_test_res_100d_cbow_wu_3",
    ),
    "sahu-anand/multi_results/rnn_test_res_100d_cbow_wu_4": DataFile(
        "cb8542bb513682e7946b1ab4f4a0d5467124f12a2a1f8ae312b382851aa46d89",
        f"{_PAPER}/multi_results/rnn_test_res_100d_cbow_wu_4",
    ),
    "sahu-anand/results/nn_test_res_100d_cbow_wu_1": DataFile(
        "1198febb3bb092f1fef02642e4d9e25a24d0236d74c1eb30e83bf6dbc28c6d5b",
        f"{_PAPER}/results/nn_test_res_100d_cbow_wu_1",
    ),
    "sahu-anand/results/nn_test_res_100d_cbow_wu_4": DataFile(
        "7c10d402a15e37aa7505f98938e832f3925a568222f87594cead3ec22e0c4812",
        f"{_PAPER}/results/nn_test_res_100d_cbow_wu_4",
    ),
    "sahu-anand/word2vec/cbow_25d.txt": DataFile(
        "691b25c3cb89b7b28d1d2013a20752891bdb0dba298807325c57702193d2539a",
        f"{_PAPER}/word2vec/cbow_25d.txt",
    ),
    "sahu-anand/word2vec/skipgram_25d.txt": DataFile(
        "40a8653d30891a0082881a31e0055ee5c843fe1e3afdfb8e4554e80614845e50",
        f"{_PAPER}/word2vec/skipgram_25d.txt",
    ),
    "sahu-anand/word2vec/skipgram_50d.txt": DataFile(
        "8f0c8cc45c0e3ffc9c94f8d9502f75fa04bfd161",
        f"{_PAPER}/word2vec/skipgram_50d.txt",
        GIT_BLOB_ID,
    ),
    "sahu-anand/word2vec/vocab.txt": DataFile(
        "272324b9da5b88bb77a13cc08918d8a436a4d32f0eacf7ec0df737efd86ede6c",
        f"{_PAPER}/word2vec/vocab.txt",
    ),
    "text/aioner.txt.gz": DataFile(
        "2edfcbe533538daa63a5b5d9c196647831ef64bec71e4a44234948c60d860617", None
    ),
    "text/dismech.txt.gz": DataFile(
        "e98d96e2e2dbb34a0412799affcff69d3a372c859abd56f6c7054c78c0e6d9b2", None
    ),
    "text/epi4gard.txt.gz": DataFile(
        "f45753c861b32768dfac8899a6a1dce6f29899cb59f7f1da321adc269368e0db", None
    ),
    "text/evidence_inference.txt.gz": DataFile(
        "f21d14e17dce6def723269d78af19765025db0afb8f03faf9ec0b9a1f8eb8bda", None
    ),
    "text/gene_review_fulltext.txt.gz": DataFile(
        "b5ba2e1de20d6407e41dbd2f9748178ab4817e5ab6d29273b7a1edea2c6b708a", None
    ),
    "text/medquad.txt.gz": DataFile(
        "736924a94ecc43b9b10445bc56108398fec3224e4394e8a901d8cfee52788db4", None
    ),
    "text/mtl.txt.gz": DataFile(
        "b3d75bffae7f3b3c29910b849c13c23d55ecc185025ad5335af56efe97bb8793", None
    ),
    "text/ohsumed.txt.gz": DataFile(
        "c3bdc7dc07740bac976fe93092293de7526da5d8550604dcf85cb98adac02936", None
    ),
    "text/pgr.txt.gz": DataFile(
        "82e9d6cfa382d7a7961d7e051a2efc36e32c0e915cc58173d7480ae8c17bd39e", None
    ),
    "text/rare_europepmc.txt.gz": DataFile(
        "3b2f33b5bceafddb0dadf0ba3b508f8693fb19d8e78e6c6c50dfe1dcecb44567", None
    ),
    "bc8/dev.pubtator": DataFile(
        "cf8803c368b53c7b2e297ccce1bd6e6135dbec3e52118b21689a64551edf356b", None
    ),
    "biored/Dev.PubTator": DataFile(
        "b648faefe4d8b76029746afbec437f31398ce35d2e691eb734aaac5db5dc5736",
        f"{_BC5CDR}/Data/BioRED/Dev.PubTator",
    ),
    "biored/Test.PubTator": DataFile(
        "eee53e2da22cd49a92f300d8d76df610cc04b22bf9f8b09e874bfb8b280ab240",
        f"{_BC5CDR}/Data/BioRED/Test.PubTator",
    ),
    "biored/Train.PubTator": DataFile(
        "57f96059c1dc5b8a738ee0b7ec5254cf38a1cbb50cd12682809cad627f8c6b36",
        f"{_BC5CDR}/Data/BioRED/Train.PubTator",
    ),
    "medmentions/dev.conll.gz": DataFile(
        "8140d005a6d1f3eeed0f5ca13733276cb2c66f8838f4103a2a9384603f762d6c", None
    ),
    "medmentions/test.conll.gz": DataFile(
        "c17b0df9b09807f2c4771a70f8840f356cb5225ab74b7edf5115ee17090ac43a", None
    ),
    "negation/bioscope-abstracts.xml": DataFile(
        "464bfd645aa4935ba2c6f6230cccf3884fe3819499d0471b7c405b05b998c5b7",
        f"{_BIOSCOPE}/data/bioscope/abstracts.xml",
    ),
    "negation/bioscope-full_papers.xml": DataFile(
        "83043ae90e8b3e349c63563be77bc5222c1163b7d3eab6e9e8c4f8d1d102ecf0",
        f"{_BIOSCOPE}/data/bioscope/full_papers.xml",
    ),
    "negation/context-kit-dev.tsv": DataFile(
        "04e937092ce9013818454221e83deb85698998e8f35d772a2f0ad2fbadf3a901", None
    ),
    "negation/maccrobat-dev.jsonl": DataFile(
        "0476561c7a440b528cb85fdc5998fba52bd41baaa6d1b71ba73e598bb9209c52", None
    ),
    "text-recent/covidqa_fulltext.txt.gz": DataFile(
        "d90af1b9a6951992d7f847920e1b99ea48c37f02d1bd55bad9b0c34332363031", None
    ),
    "text-recent/pubmed_daily_2026.txt.gz": DataFile(
        "413d1ec5decc88850a18d4d83bb2ca237e96a1f27e6f36a6c0edca3de021b666", None
    ),
    "text-recent/pubmed_five_topics_2020.txt.gz": DataFile(
        "d0ae10bd92b420f80a8fa5bfdc5aea09e5ad803ea6c8556fe320aaaaba99882d", None
    ),
    "text-recent/pubmed_topics_2020-2024.txt.gz": DataFile(
        "46dbb5e7252c10cdda149e6e802186386f5b1cdc410d4fe02e1f3353d63cc566", None
    ),
    "vocabulary/hp.obo.gz": DataFile(
        "7a2ac1f12a260b1499080e3e1843e0d4264035f247aaf938abe50e1ffef6a567", None
    ),
    "vocabulary/mesh.tsv": DataFile(
        "feb237e8d4e415f7155dc7b732e4dc1df9a791a2b0de7b25fb93ec741803cc39", None
    ),
    "vocabulary/mondo.tsv": DataFile(
        "10227861b57f94df1b4c4d9809282f15990e18fc632dff35d184a68f17353bf9", None
    ),
    "text-more/cancer.txt.gz": DataFile(
        "a4c11e4ff59c7b761f66f3033f2ecc17c5297eaa77541ba04e840815807ea2ff", None
    ),
    "text-more/registry.txt.gz": DataFile(
        "2d0d86901030f8f4a19e27e009750d22f5af2382985f192af01033f8093d176c", None
    ),
    "text-more/trial-reports.txt.gz": DataFile(
        "c6a5c51bbf7ddea491f32cc93b54ca119ccc64d9ba1c8d0f75004b86fdc538f3", None
    ),
    "wider/ab3p.jsonl.gz": DataFile(
        "25f3be1c1c3935b2897c26225ba6dec551d3bf3543d3df3f6288231c6b49409d", None
    ),
    "wider/chia.jsonl.gz": DataFile(
        "62c9ab68f93949d9b8065d44dd4cac0faa1fcfd99da4f8b497445c545ee3269e", None
    ),
    "wider/craft.jsonl.gz": DataFile(
        "7a97fad7c908cf1a93be7d2fc3936f3c4d282554fcc27896b46847c57e6f7a87", None
    ),
    "wider/gutbrainie.jsonl.gz": DataFile(
        "6e0389133e00e072b8e1349079d1a923f0fa08c4085ae13ba99df4246ecd1e4a", None
    ),
    "wider/indexed-cancer.jsonl.gz": DataFile(
        "bc8fd6602ad2e5172d3f92bb7212687a2c9bc5ee19c20ce8356e543a562eca31", None
    ),
    "wider/indexed-pubmedqa.jsonl.gz": DataFile(
        "47b64da4629b42767e19e0978d2f5340b5b2c65a78903c72c9b4f2e22530d86f", None
    ),
    "wider/medmentions.jsonl.gz": DataFile(
        "e67bdf9b703c6053c87e3f80b83a71eb38c4191b7d269a5413722cd3f5b8b1ea", None
    ),
    "wider/neurotrialner.jsonl.gz": DataFile(
        "727f4f4c118911b6fc408c04d040f15e613146dd6d838d77a80c0bf39567a17d", None
    ),
}
