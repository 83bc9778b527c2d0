"""The floor: an empty Celery task that makes three bare model calls, and tells Redis when it is done."""

import sys
import time

import openai
import redis
from celery import Celery

DONE = "floor.done"


def celery_app(broker_url):
    app = Celery("floor", broker=broker_url, set_as_current=False)
    app.conf.update(task_ignore_result=True, task_acks_late=True, worker_prefetch_multiplier=1)
    return app


def work(broker_url, model_url, slots):
    app, finished = celery_app(broker_url), redis.Redis.from_url(broker_url)
    client = openai.OpenAI(base_url=model_url, api_key="none")

    @app.task(name="floor")
    def three_calls():
        for _ in range(3):
            client.chat.completions.create(
                model="gpt-4.1-mini", messages=[{"role": "user", "content": "Go."}]
            )
        finished.rpush(DONE, time.time())

    quiet = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
    app.worker_main(["worker", "--pool", "threads", "--concurrency", slots, *quiet])


if __name__ == "__main__":
    work(*sys.argv[1:])
