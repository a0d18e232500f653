// The socket to a room. It comes back by itself after a lost signal or a sleeping phone.

const SILENCE = 4000; // the server sends something every second
const RETRY = 700;

// `hello` gives the first message. The handlers are named after the server's messages.
export function connect(hello, { welcome, view, waiting, problem, gone, lost }) {
  let socket, timer;

  function drop() {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    socket = null;
  }

  function retry() {
    drop();
    lost();
    timer = setTimeout(open, RETRY);
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE);
  }

  function open() {
    socket = new WebSocket(`ws://${location.host}/api/room`);
    socket.onopen = ({ target }) => target.send(JSON.stringify(hello()));
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      expectMore();
      const message = JSON.parse(data);
      if (message.room) view(message);
      else if (message.welcome) welcome(message.welcome);
      else if (message.waiting) waiting();
      else if (message.problem) problem(message.problem);
      else if (message.gone) {
        drop();
        gone(message.gone);
      }
    };
    expectMore();
  }

  open();
  return {
    // An action that can't go now is dropped, since it would be stale later.
    send(action, details) {
      const isOpen = socket?.readyState === WebSocket.OPEN;
      if (isOpen) socket.send(JSON.stringify({ do: action, ...details }));
      return isOpen;
    },
    close: drop,
  };
}
