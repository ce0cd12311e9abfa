//! The one way in which the core waits for the host: `.await` on a [`Reply`].
//!
//! There are no wakers. A call's future is polled once, and again each time that the host has answered all
//! the questions asked so far. So whatever is pending waits for one of those questions.

use std::cell::OnceCell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Bounds the memory of [`side_by_side`], and is still enough to hide a slow host's latency.
const MAX_AT_ONCE: usize = 2048;

/// An answer that may not have come yet. Its clones share it.
#[derive(Clone)]
pub struct Reply<T>(Rc<OnceCell<T>>);

impl<T> Reply<T> {
    pub fn pending() -> Self {
        Self(Rc::default())
    }

    pub fn ready(answer: T) -> Self {
        Self(Rc::new(answer.into()))
    }

    /// Only the first answer counts.
    pub fn give(&self, answer: T) {
        self.0.get_or_init(|| answer);
    }

    pub fn peek(&self) -> Option<&T> {
        self.0.get()
    }
}

impl<T: Clone> Future for Reply<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, _: &mut Context) -> Poll<T> {
        self.peek().cloned().map_or(Poll::Pending, Poll::Ready)
    }
}

/// Runs a future until it ends or has to wait.
pub fn advance<T>(future: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

/// The result of a future that asks only a layout.
pub fn at_once<T>(future: impl Future<Output = T>) -> T {
    let Poll::Ready(result) = advance(pin!(future)) else { panic!("a layout never makes a future wait") };
    result
}

/// A future in a box. One that many others wait for is returned so, which keeps one copy of it in the wasm.
pub type Task<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Futures that run side by side, so that their questions reach the host together.
pub struct Pool<'a, T> {
    runnable: Vec<Task<'a, T>>,
    waiting: Vec<Task<'a, T>>,
}

impl<T> Default for Pool<'_, T> {
    fn default() -> Self {
        Self { runnable: Vec::new(), waiting: Vec::new() }
    }
}

impl<'a, T> Pool<'a, T> {
    pub fn add(&mut self, future: impl Future<Output = T> + 'a) {
        self.runnable.push(Box::pin(future));
    }

    /// The result of whichever ends next; `None` once all have.
    pub fn next_result(&mut self) -> impl Future<Output = Option<T>> {
        poll_fn(|context| {
            while let Some(mut task) = self.runnable.pop() {
                match task.as_mut().poll(context) {
                    Poll::Ready(result) => return Poll::Ready(Some(result)),
                    Poll::Pending => self.waiting.push(task),
                }
            }
            std::mem::swap(&mut self.runnable, &mut self.waiting);
            if self.runnable.is_empty() { Poll::Ready(None) } else { Poll::Pending }
        })
    }
}

/// Runs all the futures, many at a time, and hands their results to `take` in any order.
pub async fn side_by_side<'a, T>(
    mut futures: impl Iterator<Item = impl Future<Output = T> + 'a>,
    mut take: impl FnMut(T),
) {
    let mut pool = Pool::default();
    futures.by_ref().take(MAX_AT_ONCE).for_each(|future| pool.add(future));
    while let Some(result) = pool.next_result().await {
        take(result);
        futures.next().into_iter().for_each(|future| pool.add(future));
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn futures_that_run_side_by_side_ask_in_one_round() {
        let (asked, mut sum) = (RefCell::new(Vec::new()), 0);
        let ask = |_| async {
            let reply = Reply::pending();
            asked.borrow_mut().push(reply.clone());
            reply.await
        };
        {
            let mut all = pin!(side_by_side((0..3).map(ask), |answer: u32| sum += answer));
            assert!(advance(all.as_mut()).is_pending());
            assert_eq!(asked.borrow().len(), 3);
            asked.borrow().iter().for_each(|reply| reply.give(2));
            assert!(advance(all).is_ready());
        }
        assert_eq!(sum, 6);
    }
}
