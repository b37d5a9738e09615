"""Each profile's models and depths. A setting of the same name replaces any of them."""

from dataclasses import dataclass
from typing import Literal

ProfileName = Literal["fast", "accurate", "reference"]
Retriever = Literal["dense", "bm25", "fused"]

# Marks weights that come inside the package.
SHIPPED = "shipped:"
# It writes the claims of debunks, questions and replies wherever the chosen normalizer cannot.
THREAD_NORMALIZER = f"{SHIPPED}normalization"


@dataclass(frozen=True)
class Profile:
    normalization_model: str
    reranking_model: str
    verdicts_model: str
    retrieve_depth: int
    rerank_depth: int
    bag_size: int
    retriever: Retriever = "fused"
    # It drops the posts that plainly make no claim, before the detector reads them.
    skimming_model: str | None = None
    # It scores what the skimmer leaves. `detection_model` then reads only the close calls.
    quick_detection_model: str | None = None
    # It scores every text first. `reranking_model` then reads only the likely sentences of documents.
    quick_reranking_model: str | None = None
    # The large classifier, which decides. `verdicts_model` then only screens out plainly neutral evidence.
    decider_model: str | None = f"{SHIPPED}decider"
    screens: bool = True
    # Read each document's passages together, in its own voice. The papers read every passage alone, whole.
    reads_documents: bool = True
    # Leave passages under the reranker's threshold out of a bag. The papers fill it whatever the scores.
    drops_irrelevant: bool = True
    # Credible passages on both sides give `conflicting`. In the papers, the pooled logits alone decide.
    finds_conflicts: bool = True
    detection_model: str = f"{SHIPPED}detection"
    extraction_model: str = f"{SHIPPED}extraction"
    stance_model: str = f"{SHIPPED}stance"
    tagging_model: str = f"{SHIPPED}tagging"
    embedding_model: str = "sentence-transformers/all-MiniLM-L6-v2"


PROFILES: dict[ProfileName, Profile] = {
    "fast": Profile(
        normalization_model=f"{SHIPPED}normalization",
        reranking_model=f"{SHIPPED}reranking",
        verdicts_model=f"{SHIPPED}verdicts",
        retrieve_depth=30,
        rerank_depth=12,
        bag_size=3,
        skimming_model=f"{SHIPPED}skimming",
        quick_detection_model=f"{SHIPPED}quick-detection",
        quick_reranking_model=f"{SHIPPED}quick-reranking",
    ),
    "accurate": Profile(
        normalization_model=f"{SHIPPED}normalization",
        reranking_model=f"{SHIPPED}reranking",
        verdicts_model=f"{SHIPPED}verdicts",
        retrieve_depth=100,
        rerank_depth=30,
        bag_size=5,
        screens=False,
    ),
    "reference": Profile(
        normalization_model="google/flan-t5-large",
        reranking_model="cross-encoder/ms-marco-MiniLM-L6-v2",
        verdicts_model="FacebookAI/roberta-large-mnli",
        retrieve_depth=100,
        rerank_depth=100,
        bag_size=10,
        retriever="dense",
        drops_irrelevant=False,
        finds_conflicts=False,
        decider_model=None,
        reads_documents=False,
    ),
}
