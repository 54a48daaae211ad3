//! Reads git's objects through one `git cat-file` process.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::thread::{self, JoinHandle};

use benchname_source::limits;

use crate::files::{Repository, git_error};

pub(super) struct ObjectReader {
    process: Child,
    /// Collects git's messages. In a partial clone, its fetches could fill a pipe that nobody reads.
    stderr: Option<JoinHandle<Vec<u8>>>,
}

impl ObjectReader {
    pub(super) fn start(repository: &Repository) -> io::Result<Self> {
        let mut command = repository.git(&["cat-file", "--batch"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn()?;
        let stderr = process.stderr.take().map(|mut pipe| {
            thread::spawn(move || {
                let mut messages = Vec::new();
                pipe.read_to_end(&mut messages).ok();
                messages
            })
        });
        Ok(Self { process, stderr })
    }

    /// The content of the object `id`, or `None` if it is over the size limit. An error has git's
    /// own message, and ends the process.
    pub(super) fn read(&mut self, id: &[u8]) -> io::Result<Option<Vec<u8>>> {
        self.request(id).map_err(|error| {
            self.stop();
            let stderr = self.stderr.take().and_then(|thread| thread.join().ok());
            git_error(&stderr.unwrap_or_default(), &error.to_string())
        })
    }

    fn request(&mut self, id: &[u8]) -> io::Result<Option<Vec<u8>>> {
        let Child { stdin: Some(requests), stdout: Some(replies), .. } = &mut self.process else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        requests.write_all(&[id, b"\n"].concat())?;
        // Each reply is read to its end, so the buffer holds nothing of the next.
        let mut replies = BufReader::new(replies);
        let mut head = String::new();
        if replies.read_line(&mut head)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        // The head is `ID blob SIZE`, or `ID missing`.
        let size = head.trim_end().rsplit(' ').next().and_then(|size| size.parse::<usize>().ok());
        let size = size.ok_or_else(|| io::Error::other(format!("object {}", head.trim_end())))?;
        // A newline follows the content.
        if size > limits::FILE_SIZE {
            io::copy(&mut replies.take(size as u64 + 1), &mut io::sink())?;
            return Ok(None);
        }
        let mut content = vec![0; size + 1];
        replies.read_exact(&mut content)?;
        content.pop();
        Ok(Some(content))
    }

    fn stop(&mut self) {
        self.process.stdout = None;
        // Waiting closes its input, which ends it.
        self.process.wait().ok();
    }
}

impl Drop for ObjectReader {
    fn drop(&mut self) {
        self.stop();
    }
}
